package dev.detent.bridge.broker;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * A {@code JMSCorrelationID}.
 *
 * @param isBytes whether its provider has it only as bytes. The text is then the one that Detent shows for them
 */
public record Correlation(String text, boolean isBytes) {
    private static final String PREFIX = "ID:";

    public static @Nullable Correlation of(Message message) throws JMSException {
        String text = message.getJMSCorrelationID();
        if (text != null) {
            return new Correlation(text, false);
        }
        try {
            byte[] bytes = message.getJMSCorrelationIDAsBytes();
            return bytes == null
                    ? null
                    : new Correlation(PREFIX + HexFormat.of().formatHex(bytes), true);
        } catch (UnsupportedOperationException e) {
            return null; // JMS lets a provider do without bytes.
        }
    }

    /** What to pass on for this ID, if it is known to mean that one. Of two that read alike, bytes say more. */
    public Correlation standingFor(Correlation meant) {
        return isBytes && text.equals(meant.text) ? this : meant;
    }

    public void setOn(Message message) throws JMSException {
        if (isBytes) {
            message.setJMSCorrelationIDAsBytes(HexFormat.of().parseHex(text.substring(PREFIX.length())));
        } else {
            message.setJMSCorrelationID(text);
        }
    }
}
