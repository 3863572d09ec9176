package dev.detent.it.compare;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import jakarta.jms.StreamMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Random messages of every type, and selectors for them. */
final class Letters {
    static final String NUMBER = "number";
    static final String LANE = "lane";
    static final String ANYTHING = "anything";
    static final String HAS_BODY = "hasBody";
    static final int ITEMS = 3;

    private static final List<String> WORDS = List.of("bolt", "bolts", "b_lt", "nut", "o'ring", "50%", "écrou", "");
    private static final List<Object> PROPERTY_VALUES = List.of(
            true,
            (byte) -7,
            (short) 300,
            -70_000,
            Long.MAX_VALUE,
            1.5f,
            -2.5e-300,
            "12",
            "300",
            "1.5",
            "TRUE",
            "bolt",
            "");

    private final Dice dice;
    private int count;

    Letters(Dice dice) {
        this.dice = dice;
    }

    Message next(Session session, String lane) throws JMSException {
        int items = dice.below(ITEMS + 1);
        Message message = withBody(session, items);
        message.setBooleanProperty(HAS_BODY, items > 0);
        message.setIntProperty(NUMBER, ++count);
        message.setStringProperty(LANE, lane);
        sometimes(message, ANYTHING, dice.pick(PROPERTY_VALUES));
        sometimes(message, "size", dice.<Object>of((byte) 1, (short) 2, 3, 4L, -5, 0));
        sometimes(message, "weight", dice.<Object>of(0.5f, 2.0, 3.25, -1.0));
        sometimes(message, "part", dice.pick(WORDS));
        sometimes(message, "urgent", dice.oneIn(2));
        message.setJMSType(dice.of("order", "refund", null));
        message.setJMSCorrelationID(dice.of("first", "second", null));
        return message;
    }

    /** In brackets, because Artemis appends its test for noLocal without adding any. */
    String selector() {
        return dice.oneIn(2) ? null : "(" + condition(2) + ")";
    }

    private String condition(int depth) {
        return switch (depth == 0 ? 0 : dice.below(5)) {
            case 1 -> "NOT (" + condition(depth - 1) + ")";
            case 2 -> "(" + condition(depth - 1) + " AND " + condition(depth - 1) + ")";
            case 3, 4 -> condition(depth - 1) + " OR " + condition(depth - 1);
            default -> test();
        };
    }

    private String test() {
        String not = dice.of("", "NOT ");
        return switch (dice.below(9)) {
            case 0, 1 -> number() + dice.of(" = ", " <> ", " < ", " <= ", " > ", " >= ") + knownNumber();
            case 2 -> "size " + not + "BETWEEN " + dice.below(3) + " AND " + dice.below(5);
            case 3 -> "part" + dice.of(" = ", " <> ") + word();
            case 4 -> "part " + not + "IN (" + word() + ", " + word() + ")";
            case 5 ->
                "part " + not + "LIKE "
                        + dice.of("'b_lt%'", "'%t'", "'b!_%' ESCAPE '!'", "'%!%' ESCAPE '!'", "'_crou'");
            case 6 -> dice.of("size", "part", "JMSType", "JMSCorrelationID", "absent") + " IS " + not + "NULL";
            case 7 -> dice.of("urgent", "urgent = TRUE", "urgent <> FALSE");
            default -> dice.of("JMSType = 'order'", "JMSCorrelationID = 'first'", "JMSDeliveryMode = 'PERSISTENT'");
        };
    }

    /** Artemis cannot negate a byte or a short, so that is left out. */
    private String number() {
        return dice.of(
                "size", "weight", "JMSPriority", "size * 2 - 1", "size + weight", "weight / 2", "-weight", "2", "2.5");
    }

    /** Artemis takes two absent values for equal, where the result should be unknown. */
    private String knownNumber() {
        return dice.of("2", "2.5", "0.5", "-1", "JMSPriority", "JMSPriority - 2");
    }

    private String word() {
        return "'" + dice.pick(WORDS).replace("'", "''") + "'";
    }

    private void sometimes(Message message, String name, Object value) throws JMSException {
        if (!dice.oneIn(4)) {
            message.setObjectProperty(name, value);
        }
    }

    private Message withBody(Session session, int items) throws JMSException {
        List<Object> values = Stream.generate(this::item).limit(items).toList();
        return switch (dice.below(items == 0 ? 6 : 5)) {
            case 0 -> session.createTextMessage(items == 0 ? null : dice.pick(WORDS));
            case 1 -> session.createObjectMessage(items == 0 ? null : new ArrayList<>(List.of(dice.pick(WORDS), 7)));
            case 2 -> filled(session.createBytesMessage(), values, Letters::writeUnlessBoolean);
            case 3 -> filled(session.createStreamMessage(), values, StreamMessage::writeObject);
            case 4 ->
                filled(
                        session.createMapMessage(),
                        values,
                        (map, value) -> map.setObject("item" + values.indexOf(value), value));
            default -> session.createMessage();
        };
    }

    /** Artemis writes true as -1, where it should be 1. */
    private static void writeUnlessBoolean(BytesMessage message, Object value) throws JMSException {
        message.writeObject(value instanceof Boolean ? value.toString() : value);
    }

    private interface Writer<M> {
        void write(M message, Object value) throws JMSException;
    }

    private static <M> M filled(M message, List<Object> values, Writer<M> writer) throws JMSException {
        for (Object value : values) {
            writer.write(message, value);
        }
        return message;
    }

    private Object item() {
        return dice.oneIn(4) ? dice.<Object>of('é', new byte[] {1, -2, 3}) : dice.pick(PROPERTY_VALUES);
    }
}
