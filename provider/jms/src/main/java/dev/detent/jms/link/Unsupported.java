package dev.detent.jms.link;

import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;

/** The error for a part of Jakarta Messaging that this version lacks. */
public final class Unsupported {
    private static final String CODE = "UNSUPPORTED";

    private Unsupported() {}

    public static JMSException checked(String feature) {
        return new JMSException(message(feature), CODE);
    }

    public static JMSRuntimeException unchecked(String feature) {
        return new JMSRuntimeException(message(feature), CODE);
    }

    static String message(String feature) {
        return feature + " is not supported by this version of Detent";
    }
}
