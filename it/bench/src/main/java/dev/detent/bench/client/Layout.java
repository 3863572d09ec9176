package dev.detent.bench.client;

/** The servers that a scenario or a trial runs on. */
public enum Layout {
    /** One broker, on its own files. */
    SINGLE,
    /** One broker on PostgreSQL. */
    DATABASE,
    /** The same with a standby. */
    SHARED_DATABASE,
    /** Brokers that each keep a copy. */
    REPLICATED,
    /** The producers' broker forwards to the consumers'. */
    LINKED;

    /** The one queue that {@link #LINKED} forwards. It has this name at both ends. */
    public static final String FORWARDED = "bench";

    /** Each broker's heap, as {@code -Xmx} takes it. */
    public String heap() {
        return this == SINGLE || this == DATABASE ? "4g" : "2g";
    }
}
