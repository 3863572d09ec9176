package dev.detent.core.selector;

/** The comparison operators. */
enum Relation {
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL;

    /** Whether only numbers can stand in this relation. */
    boolean orders() {
        return this != EQUAL && this != NOT_EQUAL;
    }

    /** Values of unlike types stand in no relation, not even {@link #NOT_EQUAL}. */
    boolean holds(Object left, Object right) {
        if (left instanceof Number a && right instanceof Number b) {
            return switch (NumericType.promote(a, b)) {
                case INT, LONG -> numbersHold(Long.compare(a.longValue(), b.longValue()), 0);
                case FLOAT -> numbersHold(a.floatValue(), b.floatValue());
                case DOUBLE -> numbersHold(a.doubleValue(), b.doubleValue());
            };
        }
        boolean alike = (left instanceof String && right instanceof String)
                || (left instanceof Boolean && right instanceof Boolean);
        return alike && !orders() && left.equals(right) == (this == EQUAL);
    }

    private boolean numbersHold(double left, double right) {
        return switch (this) {
            case EQUAL -> left == right;
            case NOT_EQUAL -> left != right;
            case LESS -> left < right;
            case LESS_OR_EQUAL -> left <= right;
            case GREATER -> left > right;
            case GREATER_OR_EQUAL -> left >= right;
        };
    }
}
