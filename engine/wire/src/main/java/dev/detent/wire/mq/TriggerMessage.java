package dev.detent.wire.mq;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.Map;

/** Asks a trigger monitor to start a program. The body is MQ's MQTM, and the properties have each text uncut. */
public record TriggerMessage(
        String queue, String process, String triggerData, String application, String environment, String userData) {
    public static final String FORMAT = "MQTRIG";

    public static final String QUEUE = "JMS_Detent_TriggerQueue";
    public static final String PROCESS = "JMS_Detent_TriggerProcess";
    public static final String TRIGGER_DATA = "JMS_Detent_TriggerData";
    public static final String APPLICATION = "JMS_Detent_TriggerApplication";
    public static final String ENVIRONMENT = "JMS_Detent_TriggerEnvironment";
    public static final String USER_DATA = "JMS_Detent_TriggerUserData";

    private static final int LENGTH = 684;
    private static final int VERSION = 1;
    private static final int UNIX_APPLICATION = 6;

    public Map<String, Object> properties() {
        Map<String, Object> properties = MqProperties.of(FORMAT, ByteOrder.BIG_ENDIAN);
        properties.put(QUEUE, queue);
        properties.put(PROCESS, process);
        properties.put(TRIGGER_DATA, triggerData);
        properties.put(APPLICATION, application);
        properties.put(ENVIRONMENT, environment);
        properties.put(USER_DATA, userData);
        return properties;
    }

    public byte[] body() {
        return ByteBuffer.allocate(LENGTH)
                .put(padded("TM", 4))
                .putInt(VERSION)
                .put(padded(queue, 48))
                .put(padded(process, 48))
                .put(padded(triggerData, 64))
                .putInt(UNIX_APPLICATION)
                .put(padded(application, 256))
                .put(padded(environment, 128))
                .put(padded(userData, 128))
                .array();
    }

    /** The encoder stops before the first character that does not fit whole. */
    private static byte[] padded(String text, int length) {
        byte[] field = new byte[length];
        Arrays.fill(field, (byte) ' ');
        UTF_8.newEncoder().encode(CharBuffer.wrap(text), ByteBuffer.wrap(field), true);
        return field;
    }
}
