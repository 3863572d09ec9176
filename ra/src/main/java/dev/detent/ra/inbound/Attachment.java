package dev.detent.ra.inbound;

import dev.detent.jms.InboundConnection;
import dev.detent.jms.InboundConsumer;
import dev.detent.jms.message.Messages;
import dev.detent.jms.protocol.AckMode;
import dev.detent.wire.Logbook;
import dev.detent.wire.Refusal;
import dev.detent.wire.Source;
import jakarta.jms.JMSException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** An endpoint's hold on its queue or subscription, for the life of one connection. One thread at a time opens consumers. */
final class Attachment {
    private static final Logbook LOG = Logbook.of(Attachment.class);

    private final Connections.Lease lease;
    private final Messages messages;
    private final AtomicBoolean released = new AtomicBoolean();
    private volatile Source source;

    /** Asks for nothing, and keeps a non-durable subscription alive while there are no workers. */
    private volatile @Nullable InboundConsumer anchor;

    Attachment(Connections.Lease lease, Source source, Messages messages) {
        this.lease = lease;
        this.messages = messages;
        this.source = source;
    }

    InboundConnection inbound() {
        return lease.inbound();
    }

    /** Whether the engine lets it have only one consumer. */
    boolean isExclusive() {
        return source.durable() && !source.shared();
    }

    InboundConsumer open(AckMode acks, int maxPrefetch) throws JMSException {
        if (source.shared() && !source.durable() && (anchor == null || !anchor.isFlowing())) {
            anchor = inbound().open(source, AckMode.GATHERED, 1, messages);
            if (released.get()) {
                closeAnchor(); // The connection may live on, for another endpoint.
            }
        }
        try {
            return inbound().open(source, acks, maxPrefetch, messages);
        } catch (JMSException refusal) {
            if (!source.durable()
                    || !source.shared()
                    || !Refusal.Code.ILLEGAL_STATE.name().equals(refusal.getErrorCode())) {
                throw refusal;
            }
            return openUnshared(acks, maxPrefetch, refusal);
        }
    }

    /** A plain client may have made the subscription, with {@code createDurableConsumer}. */
    private InboundConsumer openUnshared(AckMode acks, int maxPrefetch, JMSException refusal) throws JMSException {
        Source unshared = new Source(source.address(), source.selector(), false, source.subscription(), true, false);
        try {
            InboundConsumer consumer = inbound().open(unshared, acks, maxPrefetch, messages);
            source = unshared;
            LOG.write(
                    "DET6107I",
                    "The subscription " + source.subscription() + " was made by a client as an unshared"
                            + " one, so its bean gets one message at a time");
            return consumer;
        } catch (JMSException alsoRefused) {
            throw refusal;
        }
    }

    void release() {
        if (released.compareAndSet(false, true)) {
            closeAnchor();
            lease.release();
        }
    }

    private void closeAnchor() {
        InboundConsumer kept = anchor;
        if (kept != null) {
            kept.close();
        }
    }
}
