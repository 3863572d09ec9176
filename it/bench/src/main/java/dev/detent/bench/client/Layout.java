package dev.detent.bench.client;

/** The servers that a scenario or a trial runs on. */
public enum Layout {
    /** One broker, on its own files. */
    SINGLE,
    /** The same, which Detent serves over TLS. */
    TLS,
    /** The same in the clear, with an application server whose bean relays messages. */
    WITH_SERVER,
    /** Detent in the client's JVM, on files. */
    EMBEDDED,
    /** The same, storing nothing. */
    MEMORY,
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
        return this == SHARED_DATABASE || this == REPLICATED || this == LINKED ? "2g" : "4g";
    }

    public boolean isEmbedded() {
        return this == EMBEDDED || this == MEMORY;
    }
}
