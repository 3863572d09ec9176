package dev.detent.wire.message;

/** The kind of a message's body. Constants travel by ordinal, so new ones go last. */
public enum BodyKind {
    NONE,
    TEXT,
    BYTES,
    MAP,
    STREAM,
    OBJECT
}
