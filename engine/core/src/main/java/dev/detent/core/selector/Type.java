package dev.detent.core.selector;

/** What the text of a selector shows of a value's type. */
enum Type {
    BOOLEAN("a condition"),
    NUMBER("a number"),
    STRING("a string"),
    /** A property: each message has its own type for it. */
    ANY("a property");

    private final String label;

    Type(String label) {
        this.label = label;
    }

    boolean fits(Type other) {
        return this == other || this == ANY || other == ANY;
    }

    String label() {
        return label;
    }
}
