package dev.detent.jms;

import dev.detent.jms.error.Failures;
import dev.detent.jms.protocol.ClientConsumer;
import dev.detent.wire.Logbook;
import dev.detent.wire.Parcel;
import jakarta.jms.JMSException;
import jakarta.jms.MessageListener;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The messages that one {@code Session.run} takes for a connection consumer: those that are waiting, up to a limit. */
final class ServerSessionBatch {
    private static final Logbook LOG = Logbook.of(ServerSessionBatch.class);

    private final DetentConnectionConsumer owner;
    private final boolean exclusive;

    /** Completes when the owner may go on, and says whether a further message was seen waiting. */
    private final CompletableFuture<Boolean> way = new CompletableFuture<>();

    private int room;

    /** The source is {@code exclusive} if it allows only one open client consumer. */
    ServerSessionBatch(DetentConnectionConsumer owner, int maxMessages, boolean exclusive) {
        this.owner = owner;
        this.room = maxMessages;
        this.exclusive = exclusive;
    }

    void run(DetentSession session, @Nullable MessageListener listener) {
        try {
            if (listener == null) {
                throw Failures.illegalState("A ServerSession's session needs a message listener");
            }
            ClientConsumer clientConsumer = owner.open(session);
            if (clientConsumer != null) {
                try {
                    deliver(clientConsumer, session, listener);
                } finally {
                    owner.release(clientConsumer);
                }
            }
        } catch (JMSException e) {
            way.completeExceptionally(e);
        } finally {
            makeWay();
        }
    }

    void makeWay() {
        way.complete(false);
    }

    /** Has no deadline, because it waits for the server's own threads. */
    boolean awaitWay() {
        return way.join();
    }

    private void countDelivery(ClientConsumer clientConsumer) {
        room--;
        boolean further = false;
        if (!exclusive && !way.isDone()) {
            // The owner's lookout must not wait while this batch takes more, or it would hide a message and upset the
            // order. So either the owner needs no lookout, or this batch ends here.
            further = room > 0 && isAnotherWaiting();
            room = further ? room : 0;
        }
        if (room == 0 && exclusive) {
            clientConsumer.close(); // The delivery in hand can still be settled.
        }
        if (room == 0 || !exclusive) {
            way.complete(further);
        }
    }

    private boolean isAnotherWaiting() {
        try {
            return owner.sightsMessage(0);
        } catch (JMSException e) {
            return false; // The delivery in hand must reach its listener. The owner looks next, and reports this.
        }
    }

    private void deliver(ClientConsumer clientConsumer, DetentSession session, MessageListener listener)
            throws JMSException {
        ClientConsumer.Reader<Parcel> reader = delivery -> {
            countDelivery(clientConsumer);
            listener.onMessage(session.decodeConsumed(delivery));
            return delivery;
        };
        for (boolean more = true; more && room > 0; ) {
            try {
                more = clientConsumer.receive(0, reader) != null;
            } catch (RuntimeException e) {
                LOG.write("DET1007W", "A session's message listener threw", e);
            }
        }
    }
}
