package dev.detent.runtime;

import dev.detent.core.audit.Via;
import dev.detent.core.rights.Principal;
import dev.detent.runtime.link.LinkDialer;
import dev.detent.store.Disk;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.link.ChannelTls;
import dev.detent.wire.link.ConnectionName;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The real engine on the simulation's machine: one thread, a disk on the heap, and no network. */
public final class Sandbox implements Administrator {
    public static final int SEGMENT_BYTES = 4096;

    /** The sessions that each connection starts with. */
    public static final int PLAIN = 1;

    public static final int TRANSACTED = 2;

    private final Machine machine = new Machine(1, SEGMENT_BYTES, 64 << 20, Map.of());

    public Sandbox() {
        machine.dialer = Sandbox::dialNowhere;
    }

    public Sandbox start() throws IOException {
        machine.start();
        machine.settle();
        return this;
    }

    public void stop() {
        machine.stop();
    }

    public void kill() {
        machine.kill();
    }

    public void restart() throws IOException {
        requireRunning();
        kill();
        start();
        requireRunning();
    }

    public void pass(long millis) {
        machine.pass(millis);
    }

    public Disk disk() {
        return machine.disk;
    }

    public String adminToken() {
        return machine.owner().terms().adminToken();
    }

    /** What stopped the engine, or null. */
    public Throwable failure() {
        return machine.failure();
    }

    public void requireRunning() {
        if (failure() != null) {
            throw new AssertionError("The engine has stopped", failure());
        }
    }

    @Override
    public List<AdminResult> exchange(List<AdminCommand> commands) throws IOException {
        var administrator = new dev.detent.core.audit.Actor(Principal.TOKEN_HOLDER, "a fuzz target", Via.CLIENT);
        List<AdminResult> results = new ArrayList<>();
        Owner owner = machine.owner();
        owner.handle(() -> owner.broker().administration().run(administrator, commands, answer -> {
            owner.fence().sync(() -> results.addAll(answer));
        }));
        machine.settle();
        if (results.isEmpty()) {
            throw new IOException("No answer to " + commands, failure());
        }
        return results;
    }

    /** A connection that has said nothing. */
    public Line connect() {
        return new Line();
    }

    /** A connection without heartbeats, with its sessions open. */
    public Line logIn(UUID identity) {
        Line line = connect();
        line.ask(new Request.Hello(Frame.VERSION, 0, Request.Hello.UNSET, identity, null));
        line.ask(new Request.OpenSession(PLAIN, false));
        line.ask(new Request.OpenSession(TRANSACTED, true));
        return line;
    }

    /** An input can start a channel to any address, which must never be reached. */
    private static ByteSink dialNowhere(ConnectionName address, ChannelTls demands, LinkDialer.Listener listener) {
        return new ByteSink() {
            @Override
            public void send(ByteBuffer bytes) {
                bytes.position(bytes.limit());
            }

            @Override
            public long unsentBytes() {
                return 0;
            }

            @Override
            public void close() {}
        };
    }

    /** Each call returns all that the engine has sent by the time it is idle, and fails if that cannot be decoded. */
    public final class Line {
        private final Wire wire = machine.connect();

        public List<Response> ask(Request request) {
            wire.write(request);
            return listen();
        }

        public List<Response> write(byte[] bytes) {
            wire.write(bytes);
            return listen();
        }

        public List<Response> listen() {
            List<Response> heard = new ArrayList<>();
            wire.carryToEngine(Integer.MAX_VALUE);
            for (machine.settle(); wire.unsentBytes() > 0; machine.settle()) {
                heard.addAll(wire.carryToClient(Integer.MAX_VALUE));
            }
            return heard;
        }

        public void cut() {
            wire.cut();
        }

        public boolean isClosed() {
            return wire.isClosed();
        }
    }
}
