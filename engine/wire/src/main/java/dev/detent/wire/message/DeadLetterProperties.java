package dev.detent.wire.message;

/** The names of the properties that a dead letter gains. */
public final class DeadLetterProperties {
    /** Such as {@code queue orders}. */
    public static final String ORIGIN = "JMS_Detent_DeadLetterOrigin";

    public static final String REASON = "JMS_Detent_DeadLetterReason";

    /** How often it had been delivered, as an int. */
    public static final String DELIVERIES = "JMS_Detent_DeadLetterDeliveries";

    /** The receiver channel that could not deliver it. Only such a letter has this. */
    public static final String CHANNEL = "JMS_Detent_DeadLetterChannel";

    private DeadLetterProperties() {}
}
