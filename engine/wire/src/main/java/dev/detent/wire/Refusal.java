package dev.detent.wire;

/** A request that was not carried out, and changed nothing. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Why. Constants travel by ordinal, so new ones go last. */
    public enum Code {
        INVALID_REQUEST,
        INVALID_DESTINATION,
        INVALID_SELECTOR,
        INVALID_CLIENT_ID,
        ILLEGAL_STATE,
        LIMIT,
        ROLLED_BACK,
        NOT_AUTHORISED,
        PROTOCOL,
        /** The engine is ending the connection, and another may succeed. */
        STOPPING,
        /** An object of that name is already defined. */
        EXISTS,
        /** A consumer or transaction stands in a command's way. */
        IN_USE,
        NOT_EMPTY,
        /** An administrator has disabled sending, receiving, publishing or subscribing. */
        INHIBITED,
        /** An administrator has stopped the connection, and its client should not make another. */
        DISMISSED
    }

    private final Code code;
    private final boolean mayPass;

    public Refusal(Code code, String reason) {
        this(code, reason, false);
    }

    private Refusal(Code code, String reason, boolean mayPass) {
        super(reason, null, false, false);
        this.code = code;
        this.mayPass = mayPass;
    }

    /** One that is worth waiting out, such as that of a full queue. Only the engine that refuses knows this. */
    public static Refusal forNow(Code code, String reason) {
        return new Refusal(code, reason, true);
    }

    public boolean mayPass() {
        return mayPass;
    }

    public Code code() {
        return code;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
