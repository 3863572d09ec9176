package dev.detent.wire.mq;

import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.Map;

/** The message properties by which MQ's JMS client shows the fields of its message descriptor. */
public final class MqProperties {
    public static final String FORMAT = "JMS_IBM_Format";
    public static final String ENCODING = "JMS_IBM_Encoding";
    public static final String CHARACTER_SET = "JMS_IBM_Character_Set";
    public static final String MESSAGE_TYPE = "JMS_IBM_MsgType";
    public static final String FEEDBACK = "JMS_IBM_Feedback";
    public static final String REPORT_EXPIRATION = "JMS_IBM_Report_Expiration";

    private static final int BIG_ENDIAN = 273;
    private static final int LITTLE_ENDIAN = 546;

    private MqProperties() {}

    /** Those of a body in one of MQ's layouts, with its text in UTF-8. More can be added. */
    public static Map<String, Object> of(String format, ByteOrder order) {
        Map<String, Object> properties = new LinkedHashMap<>();
        properties.put(FORMAT, String.format("%-8s", format));
        properties.put(ENCODING, order.equals(ByteOrder.BIG_ENDIAN) ? BIG_ENDIAN : LITTLE_ENDIAN);
        properties.put(CHARACTER_SET, "UTF-8");
        return properties;
    }
}
