package dev.detent.bridge.route;

import dev.detent.bridge.broker.PortableDestination;
import dev.detent.wire.Logbook;
import dev.detent.wire.Names;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a message that is set aside says of itself. Its send overwrites its ID and its destination. */
record RefusalLabel(String route, PortableDestination source, String reason) {
    static final String PREFIX = "DetentBridgeRefused";

    private static final Logbook LOG = Logbook.of(RefusalLabel.class);
    private static final String FIRST_ID = PREFIX + "ID";
    private static final int MAX_REASON = 500;

    /** The ID that its sender knows, also if it was set aside and has been moved back. */
    static @Nullable String firstIdOf(Message message) throws JMSException {
        String first = message.getStringProperty(FIRST_ID);
        return first == null ? message.getJMSMessageID() : first;
    }

    /** A received message takes a property only once it has lost all, so it stays as it is unless all can be set again. */
    void putOn(Message message, BrokerSession side) throws JMSException {
        Map<String, @Nullable Object> properties = new LinkedHashMap<>();
        try {
            for (Enumeration<?> names = message.getPropertyNames(); names.hasMoreElements(); ) {
                String name = (String) names.nextElement();
                properties.put(name, message.getObjectProperty(name));
            }
            properties.keySet().removeAll(Copier.OF_A_DELIVERY);
            properties.put(PREFIX + "Route", route);
            properties.put(PREFIX + "From", source.toString());
            properties.put(PREFIX + "Reason", Names.cut(reason, MAX_REASON));
            properties.put(FIRST_ID, firstIdOf(message));
            set(properties, side.session.createMessage(), side);
        } catch (JMSException | RuntimeException e) {
            LOG.write("DET7005W", "The message " + message.getJMSMessageID() + " cannot be labelled: " + Reasons.of(e));
            return;
        }
        message.clearProperties();
        set(properties, message, side);
    }

    private static void set(Map<String, @Nullable Object> properties, Message message, BrokerSession side)
            throws JMSException {
        for (Map.Entry<String, @Nullable Object> property : properties.entrySet()) {
            side.broker.setProperty(message, property.getKey(), property.getValue());
        }
    }
}
