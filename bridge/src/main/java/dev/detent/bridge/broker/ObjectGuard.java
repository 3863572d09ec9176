package dev.detent.bridge.broker;

import dev.detent.jms.message.Messages;
import dev.detent.jms.message.ObjectFilter;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.ObjectMessage;
import java.io.ObjectInputFilter;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Holds any provider's {@code getObject} to Detent's allow-list, through the JVM's factory of filters. */
public final class ObjectGuard {
    /** JMS does not tell a body's length, which bounds the arrays that it may claim. */
    private static final int MAX_LENGTH = 32 << 20;

    private static final ThreadLocal<@Nullable ObjectFilter> READING = new ThreadLocal<>();

    static {
        // Also asked when a provider sets a filter of its own, which then adds to this one and cannot replace it.
        ObjectInputFilter.Config.setSerialFilterFactory((current, wanted) -> {
            ObjectFilter guard = READING.get();
            return guard == null ? wanted : ObjectInputFilter.merge(guard, wanted);
        });
    }

    private final Messages messages;

    public ObjectGuard(Settings settings) {
        messages = new Messages(settings);
    }

    public @Nullable Serializable read(ObjectMessage message) throws JMSException {
        ObjectFilter filter = messages.objectFilter(MAX_LENGTH);
        READING.set(filter);
        try {
            return message.getObject();
        } catch (JMSException | RuntimeException e) {
            if (filter.refusal() == null) {
                throw e;
            }
            throw new MessageFormatException("The object cannot be deserialised: " + filter.refusal());
        } finally {
            READING.remove();
        }
    }
}
