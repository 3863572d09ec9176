package dev.detent.wire.admin;

/** What the profile of an authority record names. Constants are stored by ordinal, so new ones go last. */
public enum ObjectType {
    /** The engine, which needs no profile. */
    QMGR("engine"),
    /** A local, alias, model or remote queue. */
    QUEUE("queue"),
    /** A topic object, and with it every topic at or below its string. */
    TOPIC("topic object"),
    /** A topic as applications name it, and every topic below it. */
    TOPICSTR("topic"),
    /** Another engine, in an address such as {@code queue://ENGINE/QUEUE}. */
    RQMNAME("remote engine"),
    CHANNEL("channel"),
    PROCESS("process");

    private final String label;

    ObjectType(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }
}
