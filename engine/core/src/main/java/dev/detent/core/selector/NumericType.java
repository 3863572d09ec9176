package dev.detent.core.selector;

/** The types of Java's numeric promotion. */
enum NumericType {
    INT,
    LONG,
    FLOAT,
    DOUBLE;

    static NumericType promote(Number left, Number right) {
        if (left instanceof Double || right instanceof Double) {
            return DOUBLE;
        }
        if (left instanceof Float || right instanceof Float) {
            return FLOAT;
        }
        return left instanceof Long || right instanceof Long ? LONG : INT;
    }
}
