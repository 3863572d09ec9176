package dev.detent.runtime;

import dev.detent.runtime.link.LinkDialer;
import dev.detent.wire.Decoder;
import dev.detent.wire.frame.Request;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.Random;

/**
 * A link's connection between two simulated machines. As with TCP, what a killed process had written still arrives,
 * and a machine that loses its power says nothing.
 */
public final class Cable {
    /** The bytes that go one way, and the machine that writes them. */
    final class Strand implements Peer {
        private final Queue<ByteBuffer> frames = new ArrayDeque<>();
        private final Machine machine;
        private final int starts;
        private final int boots;
        private long unsent;
        private boolean owesDrained;
        private boolean paused;
        private boolean closed;

        Strand(Machine machine) {
            this.machine = machine;
            this.starts = machine.starts();
            this.boots = machine.boots();
        }

        @Override
        public void send(ByteBuffer bytes) {
            unsent += bytes.remaining();
            owesDrained |= unsent > HIGH_WATER_BYTES;
            while (bytes.hasRemaining()) {
                byte[] frame = new byte[Integer.BYTES + bytes.getInt(bytes.position())];
                bytes.get(frame);
                frames.add(ByteBuffer.wrap(frame));
                if (this == out) {
                    requests.add(Request.read(new Decoder(frame, Integer.BYTES, frame.length - Integer.BYTES)));
                }
            }
        }

        @Override
        public long unsentBytes() {
            return unsent;
        }

        @Override
        public void close() {
            closed = true;
        }

        @Override
        public String name() {
            return "a simulated sender";
        }

        @Override
        public void pauseReading(boolean paused) {
            this.paused = paused;
        }

        private boolean isOpen() {
            return !closed && machine.isUp() && machine.starts() == starts;
        }

        /** Passes a frame, half of one, or the news that no more will come. Returns whether there was any. */
        private boolean moveTo(Strand other, PeerListener writer, PeerListener reader) {
            if (other.paused || !other.isOpen()) {
                return false;
            }
            ByteBuffer frame = frames.peek();
            if (frame == null) {
                if (isOpen() || machine.boots() != boots) {
                    return false;
                }
                other.closed = true;
                reader.closed();
                return true;
            }
            int length = random.nextInt(8) == 0 ? (frame.remaining() + 1) / 2 : frame.remaining();
            ByteBuffer part = frame.slice(frame.position(), length);
            if (!frame.position(frame.position() + length).hasRemaining()) {
                frames.remove();
            }
            unsent -= length;
            reader.received(part);
            if (owesDrained && unsent == 0 && isOpen()) {
                owesDrained = false;
                writer.drained();
            }
            return true;
        }
    }

    final Strand out;

    /** While it is, nothing moves, and neither end is told. */
    public boolean silent;

    /** The same for the receiver's answers alone. */
    boolean deaf;

    private final Random random;
    private final List<Request> requests;
    private final Site target;
    private final String host;
    private final PeerListener sender;
    private Strand back;
    private PeerListener receiver;

    /** It adds what the sender writes to {@code requests}. Without a target, the connection is refused. */
    Cable(Machine from, LinkDialer.Listener listener, Site target, String host, Random random, List<Request> requests) {
        this.out = new Strand(from);
        this.target = target;
        this.host = host;
        this.random = random;
        this.requests = requests;
        this.sender = new PeerListener() {
            @Override
            public void received(ByteBuffer bytes) {
                listener.received(bytes);
            }

            @Override
            public void drained() {
                listener.drained();
            }

            @Override
            public void closed() {
                listener.closed("Nobody is there");
            }
        };
    }

    boolean step() {
        if (silent) {
            return false;
        }
        if (back == null) {
            return out.isOpen() && connect();
        }
        return random.nextBoolean() ? moveOut() || moveBack() : moveBack() || moveOut();
    }

    /** Loses what is on its way. Each end finds that out in its own time. */
    public void cut() {
        if (back == null) {
            refuse();
            return;
        }
        boolean receiverListens = back.isOpen();
        out.frames.clear();
        back.frames.clear();
        if (random.nextBoolean() || !receiverListens) {
            refuse();
        } else {
            back.close();
            receiver.closed();
        }
    }

    boolean isOver() {
        return !out.isOpen() && (back == null || !back.isOpen());
    }

    private boolean connect() {
        if (target == null || !target.machine.isUp()) {
            refuse();
        } else {
            back = new Strand(target.machine);
            receiver = target.accept(host, back);
        }
        return true;
    }

    private void refuse() {
        if (out.isOpen()) {
            out.close();
            sender.closed();
        }
    }

    private boolean moveOut() {
        return out.moveTo(back, sender, receiver);
    }

    private boolean moveBack() {
        return !deaf && back.moveTo(out, receiver, sender);
    }
}
