package dev.detent.wire;

/**
 * The name of a destination. Each kind has its own name space.
 *
 * @param engine the engine that has it, or empty for the one that is given the address
 */
public record Address(Kind kind, String name, String engine) {
    /** In the byte of the kind, it says that an engine's name follows. */
    private static final int NAMES_ENGINE = 0x80;

    private static final Kind[] KINDS = Kind.values();

    /** Constants travel by ordinal, so new ones go last. */
    public enum Kind {
        QUEUE("queue"),
        TOPIC("topic"),
        TEMPORARY_QUEUE("temporary queue"),
        TEMPORARY_TOPIC("temporary topic");

        private final String label;

        Kind(String label) {
            this.label = label;
        }
    }

    public Address(Kind kind, String name) {
        this(kind, name, "");
    }

    public static Address queue(String name) {
        return new Address(Kind.QUEUE, name);
    }

    public static Address topic(String name) {
        return new Address(Kind.TOPIC, name);
    }

    public static Address read(Decoder in) {
        int code = Byte.toUnsignedInt(in.int8());
        int kind = code & ~NAMES_ENGINE;
        if (kind >= KINDS.length) {
            throw new MalformedException("unknown Kind " + code);
        }
        return new Address(KINDS[kind], in.text(), code == kind ? "" : in.text());
    }

    @SuppressWarnings("EnumOrdinal") // Its kinds travel by ordinal.
    public void write(Encoder out) {
        if (namesEngine()) {
            out.int8(kind.ordinal() | NAMES_ENGINE).text(name).text(engine);
        } else {
            out.constant(kind).text(name);
        }
    }

    /** The destination of this kind and name on an engine. */
    public Address at(String other) {
        return other.equals(engine) ? this : new Address(kind, name, other);
    }

    public boolean namesEngine() {
        return !engine.isEmpty();
    }

    public boolean isTopic() {
        return kind == Kind.TOPIC || kind == Kind.TEMPORARY_TOPIC;
    }

    public boolean isTemporary() {
        return kind == Kind.TEMPORARY_QUEUE || kind == Kind.TEMPORARY_TOPIC;
    }

    /** Returns this address, or refuses it if its name breaks the rule of {@link Names}. */
    public Address checked() {
        Names.check(name, "destination name", Refusal.Code.INVALID_DESTINATION);
        if (namesEngine()) {
            Names.check(engine, "destination's engine name", Refusal.Code.INVALID_DESTINATION);
        }
        return this;
    }

    @Override
    public String toString() {
        return kind.label + " " + name + (namesEngine() ? " at " + engine : "");
    }
}
