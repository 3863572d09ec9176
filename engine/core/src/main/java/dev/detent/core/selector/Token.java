package dev.detent.core.selector;

/**
 * A word or symbol of a selector.
 *
 * @param text a keyword in upper case; a string without its quotes; anything else as it was written
 * @param offset where it starts in the selector
 */
record Token(Kind kind, String text, int offset) {
    enum Kind {
        /** A keyword or a symbol. */
        RESERVED,
        IDENTIFIER,
        STRING,
        NUMBER,
        END
    }

    boolean is(String reserved) {
        return kind == Kind.RESERVED && text.equals(reserved);
    }

    /** Names the token for an error, without repeating text that may be private or break a line of a log. */
    String describe() {
        return switch (kind) {
            case RESERVED -> "'" + text + "'";
            case IDENTIFIER -> "an identifier";
            case STRING -> "a string";
            case NUMBER -> "a number";
            case END -> "the end";
        };
    }
}
