package dev.detent.jms.message;

import dev.detent.wire.Start;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.UserStamp;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotWriteableException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A message's properties: those an application set, or a read-only view of those that were received. */
final class MessageProperties {
    private static final String DELIVERY_COUNT = "JMSXDeliveryCount";

    private @Nullable EncodedMessage source;
    private int deliveryCount;
    private @Nullable Start position;
    private @Nullable Map<String, @Nullable Object> values;

    void receive(EncodedMessage source, int deliveryCount) {
        this.source = source;
        this.deliveryCount = deliveryCount;
    }

    void locate(Start position) {
        this.position = position;
    }

    /** Keeps even names that {@link #set} refuses: other providers allow them, and the data must not be lost. */
    void copyFrom(Message foreign) throws JMSException {
        for (Enumeration<?> names = foreign.getPropertyNames(); names.hasMoreElements(); ) {
            String name = (String) names.nextElement();
            put(name, foreign.getObjectProperty(name));
        }
    }

    void copyTo(Message target) throws JMSException {
        for (Map.Entry<String, @Nullable Object> property : all().entrySet()) {
            target.setObjectProperty(property.getKey(), property.getValue());
        }
    }

    Set<String> nameView() {
        return Collections.unmodifiableSet(written().keySet());
    }

    @Nullable
    Object get(@Nullable String name) {
        if (source != null && DELIVERY_COUNT.equals(name)) {
            return deliveryCount;
        }
        if (position != null && Start.POSITION_PROPERTY.equals(name)) {
            return position.positionText();
        }
        if (source != null && values == null && name != null) {
            return source.property(name);
        }
        return all().get(name);
    }

    boolean contains(@Nullable String name) {
        return get(name) != null || all().containsKey(name);
    }

    Enumeration<String> names() {
        List<String> names = new ArrayList<>(all().keySet());
        if (source != null && !names.contains(DELIVERY_COUNT)) {
            names.add(DELIVERY_COUNT);
        }
        if (position != null && !names.contains(Start.POSITION_PROPERTY)) {
            names.add(Start.POSITION_PROPERTY);
        }
        return Collections.enumeration(names);
    }

    void set(String name, @Nullable Object value) throws JMSException {
        PropertyNames.check(name);
        if (source != null) {
            throw new MessageNotWriteableException("The properties are read-only until clearProperties() is called");
        }
        put(name, value);
    }

    void clear() {
        source = null;
        position = null;
        if (values != null) {
            values.clear();
        }
    }

    /** All but the delivery count and the position, which belong to one delivery, and the user, which is the login's. */
    Map<String, @Nullable Object> toSend() {
        Map<String, @Nullable Object> toSend = all();
        if (toSend.containsKey(DELIVERY_COUNT)
                || toSend.containsKey(Start.POSITION_PROPERTY)
                || toSend.containsKey(UserStamp.PROPERTY)) {
            toSend = new LinkedHashMap<>(toSend);
            toSend.remove(DELIVERY_COUNT);
            toSend.remove(UserStamp.PROPERTY);
            toSend.remove(Start.POSITION_PROPERTY);
        }
        return toSend;
    }

    void put(String name, @Nullable Object value) throws MessageFormatException {
        if (!Conversions.isPropertyValue(value)) {
            throw new MessageFormatException("The property " + name + " cannot hold a " + Conversions.typeOf(value));
        }
        written().put(name, value);
    }

    private Map<String, @Nullable Object> written() {
        if (values == null) {
            values = new LinkedHashMap<>();
        }
        return values;
    }

    private Map<String, @Nullable Object> all() {
        if (values == null && source != null) {
            values = source.properties();
        }
        return values == null ? Collections.emptyMap() : values;
    }
}
