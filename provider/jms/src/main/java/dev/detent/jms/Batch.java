package dev.detent.jms;

import dev.detent.jms.link.Failures;
import dev.detent.jms.link.Feed;
import dev.detent.wire.Parcel;
import jakarta.jms.JMSException;
import jakarta.jms.MessageListener;
import java.lang.System.Logger.Level;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The messages that one {@code Session.run} takes for a connection consumer: those that are waiting, up to a limit. */
final class Batch {
    private static final System.Logger LOG = System.getLogger(Batch.class.getName());

    private final DetentConnectionConsumer owner;
    private final boolean exclusive;

    /** Completes when the owner may look for a further message. */
    private final CompletableFuture<Boolean> way = new CompletableFuture<>();

    private int room;

    /** The source is {@code exclusive} if it allows only one open feed. */
    Batch(DetentConnectionConsumer owner, int maxMessages, boolean exclusive) {
        this.owner = owner;
        this.room = maxMessages;
        this.exclusive = exclusive;
    }

    void run(DetentSession session, @Nullable MessageListener listener) {
        try {
            if (listener == null) {
                throw Failures.illegalState("A ServerSession's session needs a message listener");
            }
            Feed feed = owner.open(session);
            if (feed != null) {
                try {
                    deliver(feed, session, listener);
                } finally {
                    owner.release(feed);
                }
            }
        } catch (JMSException e) {
            way.completeExceptionally(e);
        } finally {
            makeWay();
        }
    }

    void makeWay() {
        way.complete(true);
    }

    /** Has no deadline, because it waits for the server's own threads. */
    void awaitWay() {
        way.join();
    }

    private void deliver(Feed feed, DetentSession session, MessageListener listener) throws JMSException {
        Feed.Reader<Parcel> reader = delivery -> {
            if (--room == 0) {
                feed.close(); // The delivery in hand can still be settled.
            }
            if (room == 0 || !exclusive) {
                makeWay();
            }
            listener.onMessage(session.decodeConsumed(delivery));
            return delivery;
        };
        for (boolean more = true; more && room > 0; ) {
            try {
                more = feed.receive(0, reader) != null;
            } catch (RuntimeException e) {
                LOG.log(Level.WARNING, "A session's message listener threw", e);
            }
        }
    }
}
