package dev.detent.runtime.connection;

import dev.detent.runtime.Loop;
import dev.detent.runtime.Owner;
import dev.detent.runtime.Peer;
import dev.detent.runtime.PeerListener;
import dev.detent.runtime.login.PreLoginConnections;
import dev.detent.wire.MalformedException;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.FrameBuffer;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.nio.ByteBuffer;
import java.util.List;

/** Takes the connections of a member that cannot serve them. Each is told where the others are, and closed. */
public final class StandbyAcceptor {
    private final Settings settings;
    private final Owner.Host host;
    private final PreLoginConnections<Visitor> visitors;
    private final long patienceMillis;

    public StandbyAcceptor(Settings settings, Owner.Host host) {
        this.settings = settings;
        this.host = host;
        this.visitors = new PreLoginConnections<>(
                settings, (visitor, why) -> visitor.leaveWith(new Response.Closing(Refusal.Code.STOPPING, why)));
        this.patienceMillis = settings.get(Registry.HEARTBEAT_TIMEOUT).toMillis();
    }

    /** {@code store} is the identity that this member has last read, or empty. */
    public PeerListener admit(Peer peer, String reason, String store) {
        Visitor visitor = new Visitor(peer, reason, store);
        if (!host.group().isShared()) {
            visitor.leaveWith(new Response.Closing(Refusal.Code.STOPPING, reason));
        } else {
            visitor.timer = host.loop().schedule(visitor::leaveWith, patienceMillis);
            visitors.add(visitor, peer.name());
        }
        return visitor;
    }

    private final class Visitor implements PeerListener {
        private final FrameBuffer<Request> inbox = new FrameBuffer<>(Request::read, Admission.GREETING_BYTES);
        private final Peer peer;
        private final String reason;
        private final String store;
        private Loop.Timer timer = Loop.Timer.NONE;
        private boolean gone;

        Visitor(Peer peer, String reason, String store) {
            this.peer = peer;
            this.reason = reason;
            this.store = store;
        }

        @Override
        public void received(ByteBuffer bytes) {
            if (gone) {
                return;
            }
            try {
                inbox.add(bytes);
                Request greeting = inbox.next();
                if (greeting != null) {
                    answer(greeting);
                }
            } catch (MalformedException e) {
                leaveWith(new Response.Closing(Refusal.Code.PROTOCOL, "Malformed input: " + e.getMessage()));
            }
        }

        @Override
        public void drained() {}

        @Override
        public void closed() {
            if (!gone) {
                gone = true;
                visitors.remove(this);
                timer.cancel();
            }
        }

        private void answer(Request greeting) {
            boolean holdsToken =
                    greeting instanceof Request.Hello hello && host.token().isIn(hello.login());
            boolean isStranger = !holdsToken && peer.lacksCertificate(settings);
            leaveWith(
                    new Response.Members(
                            Response.Members.Role.STANDBY,
                            store,
                            isStranger ? List.of() : host.group().addresses(),
                            holdsToken
                                    ? new Response.Members.Briefing(
                                            host.token().pass(), host.group().rows())
                                    : null),
                    // A token's holder also asks without a login, and must not take the answer as final.
                    isStranger && greeting instanceof Request.Hello
                            ? new Response.Closing(Refusal.Code.NOT_AUTHORISED, Admission.NEEDS_CERTIFICATE)
                            : new Response.Closing(
                                    Refusal.Code.STOPPING, reason + host.group().warning()));
        }

        private void leaveWith(Response... lastWords) {
            closed();
            Outbox.sendAtOnce(peer, lastWords);
            peer.close();
        }
    }
}
