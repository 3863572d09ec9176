package dev.detent.core.selector;

import org.jspecify.annotations.Nullable;

/** The arithmetic operators. They promote, round and overflow as Java's do. */
enum Operator {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE;

    /** Returns null, for unknown, on division by zero. */
    @Nullable
    Number apply(Number left, Number right) {
        if (this == DIVIDE && right.doubleValue() == 0) {
            return null;
        }
        // For these four operators, working in the wider type and narrowing gives just the narrow type's result.
        return switch (NumericType.promote(left, right)) {
            case INT -> (int) exact(left.longValue(), right.longValue());
            case LONG -> exact(left.longValue(), right.longValue());
            case FLOAT -> (float) approximate(left.floatValue(), right.floatValue());
            case DOUBLE -> approximate(left.doubleValue(), right.doubleValue());
        };
    }

    private long exact(long left, long right) {
        return switch (this) {
            case ADD -> left + right;
            case SUBTRACT -> left - right;
            case MULTIPLY -> left * right;
            case DIVIDE -> left / right;
        };
    }

    private double approximate(double left, double right) {
        return switch (this) {
            case ADD -> left + right;
            case SUBTRACT -> left - right;
            case MULTIPLY -> left * right;
            case DIVIDE -> left / right;
        };
    }
}
