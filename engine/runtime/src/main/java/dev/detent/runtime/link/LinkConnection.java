package dev.detent.runtime.link;

import static dev.detent.wire.Refusal.Code.PROTOCOL;
import static dev.detent.wire.Refusal.Code.STOPPING;

import dev.detent.core.link.Sender;
import dev.detent.core.link.SenderConnection;
import dev.detent.core.link.Transmitter;
import dev.detent.runtime.ByteSink;
import dev.detent.runtime.Loop;
import dev.detent.runtime.Owner;
import dev.detent.runtime.connection.Outbox;
import dev.detent.wire.Bounds;
import dev.detent.wire.Login;
import dev.detent.wire.MalformedException;
import dev.detent.wire.Names;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.FrameBuffer;
import dev.detent.wire.frame.Heartbeat;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.link.Acceptance;
import dev.detent.wire.link.ChannelTls;
import dev.detent.wire.link.ConnectionName;
import dev.detent.wire.link.Consignment;
import dev.detent.wire.link.Offer;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A sender's end of one connection: it greets as a client does, opens the link, and watches for silence. */
final class LinkConnection implements SenderConnection, LinkDialer.Listener {
    private static final long OPENING_CALL = 1;

    /** No further message is taken while this much is waiting to leave. */
    private static final int ROOM_BYTES = 4 * ByteSink.HIGH_WATER_BYTES;

    private static final long NOT_WAITING = Long.MAX_VALUE;

    private final Owner owner;
    private final LinkConnector connector;
    private final Sender sender;
    private final ConnectionName address;
    private final long patience;
    private final ByteSink socket;
    private final FrameBuffer<Response> inbox = new FrameBuffer<>(Response::read, Bounds.REQUEST_BYTES);
    private final Outbox outbox = new Outbox(false);
    private @Nullable Offer offer;
    private @Nullable Transmitter transmitter;
    private Heartbeat heartbeat = new Heartbeat(0, 0, 0);
    private Loop.Timer heartbeatTimer = Loop.Timer.NONE;
    private Loop.Timer answerTimer = Loop.Timer.NONE;
    private long heardAt;

    /** Since when an answer is owed, with nothing heard. */
    private long waitingSince = NOT_WAITING;

    private boolean isToGroup;
    private boolean probing;
    private boolean lackedRoom;
    private boolean confirmed;
    private boolean closed;

    /** {@code patience} is how long the other end may be silent while it owes an answer. */
    LinkConnection(
            Owner owner,
            LinkConnector connector,
            Sender sender,
            ConnectionName address,
            LinkDialer dialer,
            @Nullable Login login,
            long patience) {
        this.owner = owner;
        this.connector = connector;
        this.sender = sender;
        this.address = address;
        this.patience = patience;
        this.socket = dialer.dial(address, ChannelTls.of(sender.attributes()), this);
        String application = Names.cut("channel " + sender.name(), Names.MAX_APPLICATION_LENGTH);
        ask(
                new Request.Hello(
                        Frame.OLDEST_VERSION, Frame.VERSION, 0, Request.Hello.UNSET, null, login, application),
                0);
    }

    ConnectionName address() {
        return address;
    }

    boolean wasOpen() {
        return transmitter != null;
    }

    boolean hasConfirmed() {
        return confirmed;
    }

    @Override
    public boolean hasRoom() {
        lackedRoom |= outbox.size() + socket.unsentBytes() >= ROOM_BYTES;
        return !lackedRoom;
    }

    @Override
    public void carry(Consignment message, long afterPosition) {
        ask(new Request.Carry(message), afterPosition);
    }

    @Override
    public void carry(byte[] piece, boolean persistent, long afterPosition) {
        ask(new Request.CarryPiece(persistent, piece), afterPosition);
    }

    @Override
    public boolean probe(long since) {
        if (heardAt < since && !probing) {
            probing = true;
            ask(new Request.Ping(), 0);
        }
        return heardAt >= since;
    }

    @Override
    public void received(ByteBuffer bytes) {
        handle(() -> read(bytes));
    }

    @Override
    public void drained() {
        handle(this::flush);
    }

    @Override
    public void closed(String cause) {
        handle(() -> end(new Refusal(STOPPING, cause)));
    }

    void flush() {
        outbox.flush(owner.durablePosition(), socket);
        if (lackedRoom && transmitter != null && outbox.size() + socket.unsentBytes() < ROOM_BYTES) {
            lackedRoom = false;
            transmitter.wake();
        }
    }

    void close() {
        closed = true;
        heartbeatTimer.cancel();
        answerTimer.cancel();
        socket.close();
    }

    private void read(ByteBuffer bytes) {
        heardAt = owner.now();
        heartbeat.heard(heardAt);
        inbox.add(bytes);
        try {
            for (Response frame; !closed && (frame = inbox.next()) != null; ) {
                hear(frame);
                owner.committer().sealIfLarge();
            }
        } catch (MalformedException e) {
            end(new Refusal(PROTOCOL, "It does not answer as a Detent engine does: " + e.getMessage()));
        } catch (Refusal refusal) {
            end(refusal);
        }
        if (transmitter != null) {
            waitingSince = sender.isInDoubt() ? heardAt : NOT_WAITING;
            if (probing) {
                probing = false;
                transmitter.wake();
            }
        }
    }

    private void hear(Response frame) {
        if (frame instanceof Response.Arrived arrived && transmitter != null) {
            confirmed |= arrived.obstacle().isEmpty();
            transmitter.confirmed(arrived.sequence(), arrived.obstacle());
        } else if (frame instanceof Response.Adverts news && transmitter != null) {
            sender.learn(news.added(), news.withdrawn(), news.complete());
        } else if (frame instanceof Response.Members members) {
            isToGroup = true;
            connector.heardOf(members);
        } else if (frame instanceof Response.Ping) {
            outbox.add(new Request.Pong(), 0);
        } else if (frame instanceof Response.Welcome && offer == null) {
            offer = sender.offer();
            // The receiver acts on an offer, so it must show what is stored, and not come from a deposed member.
            ask(new Request.OpenLink(OPENING_CALL, offer), owner.fence().proof());
        } else if (frame instanceof Response.LinkOpened opened && offer != null && transmitter == null) {
            open(offer, opened.acceptance());
        } else if (frame instanceof Response.Closing closing) {
            throw new Refusal(closing.code(), closing.reason());
        } else if (frame instanceof Response.Failed failed) {
            throw new Refusal(failed.code(), failed.reason());
        }
    }

    private void open(Offer made, Acceptance acceptance) {
        transmitter = sender.accepted(made, acceptance, address.toString(), this);
        // Until it has found a group's next active member, a sender hears of no new subscription there.
        long longest = isToGroup ? patience : Long.MAX_VALUE;
        heartbeat = new Heartbeat(
                Math.min(longest, acceptance.terms().pingAfter()),
                Math.min(longest, acceptance.terms().pingTimeout()),
                owner.now());
        watchHeartbeat();
        connector.opened(address, acceptance);
    }

    /** Sends a frame to which the other end owes a sign of life. */
    private void ask(Request request, long afterPosition) {
        outbox.add(request, afterPosition);
        owner.committer().await(afterPosition);
        waitingSince = Math.min(waitingSince, owner.now());
        if (answerTimer == Loop.Timer.NONE) {
            awaitAnswer();
        }
    }

    private void awaitAnswer() {
        answerTimer = Loop.Timer.NONE;
        if (waitingSince == NOT_WAITING) {
            return;
        }
        if (owner.now() - waitingSince >= patience) {
            end(new Refusal(STOPPING, "It did not answer within " + patience + " ms"));
        } else {
            answerTimer = at(waitingSince + patience, this::awaitAnswer);
        }
    }

    private void watchHeartbeat() {
        Heartbeat.Verdict verdict = heartbeat.check(owner.now());
        if (verdict == Heartbeat.Verdict.DEAD) {
            end(new Refusal(STOPPING, "It did not answer a heartbeat"));
            return;
        }
        if (verdict == Heartbeat.Verdict.PING) {
            outbox.add(new Request.Ping(), 0);
        }
        heartbeatTimer = at(heartbeat.dueAt(), this::watchHeartbeat);
    }

    private void end(Refusal cause) {
        if (!closed) {
            close();
            connector.ended(this, cause);
        }
    }

    private Loop.Timer at(long time, Runnable event) {
        return owner.handleAt(time, unlessClosed(event));
    }

    private void handle(Runnable event) {
        owner.handle(unlessClosed(event));
    }

    private Runnable unlessClosed(Runnable event) {
        return () -> {
            if (!closed) {
                event.run();
            }
        };
    }
}
