package dev.detent.wire;

/** The name of a destination. Each kind has its own name space. */
public record Address(Kind kind, String name) {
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

    public static Address queue(String name) {
        return new Address(Kind.QUEUE, name);
    }

    public static Address topic(String name) {
        return new Address(Kind.TOPIC, name);
    }

    public static Address read(Decoder in) {
        return new Address(in.constant(KINDS), in.text());
    }

    public void write(Encoder out) {
        out.constant(kind).text(name);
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
        return this;
    }

    @Override
    public String toString() {
        return kind.label + " " + name;
    }
}
