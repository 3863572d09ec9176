package dev.detent.core.selector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.wire.message.EncodedMessage;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A selector's tree. A chain of operators is one node with a list, so only nesting makes the tree deep. */
sealed interface Expression {
    /** Returns null for SQL's NULL, which as a condition is unknown. */
    @Nullable
    Object evaluate(EncodedMessage message, int deliveryCount);

    default Type type() {
        return Type.BOOLEAN;
    }

    /** A header field or a property. */
    sealed interface Identifier extends Expression {}

    record Field(HeaderField field) implements Identifier {
        @Override
        public @Nullable Object evaluate(EncodedMessage message, int deliveryCount) {
            return field.read(message.header(), deliveryCount);
        }

        @Override
        public Type type() {
            return field.type();
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Nodes are never compared.
    record Property(byte[] name) implements Identifier {
        Property(String name) {
            this(name.getBytes(UTF_8));
        }

        @Override
        public @Nullable Object evaluate(EncodedMessage message, int deliveryCount) {
            return message.property(name);
        }

        @Override
        public Type type() {
            return Type.ANY;
        }
    }

    record Literal(Object value, Type type) implements Expression {
        @Override
        public Object evaluate(EncodedMessage message, int deliveryCount) {
            return value;
        }
    }

    /** Operators of one precedence, applied from left to right. */
    record Arithmetic(Expression first, List<Step> steps) implements Expression {
        record Step(Operator operator, Expression operand) {}

        @Override
        public @Nullable Object evaluate(EncodedMessage message, int deliveryCount) {
            Object result = first.evaluate(message, deliveryCount);
            for (Step step : steps) {
                if (!(result instanceof Number left
                        && step.operand.evaluate(message, deliveryCount) instanceof Number right)) {
                    return null;
                }
                result = step.operator.apply(left, right);
            }
            return result;
        }

        @Override
        public Type type() {
            return Type.NUMBER;
        }
    }

    record Comparison(Expression left, Relation relation, Expression right) implements Expression {
        @Override
        public @Nullable Object evaluate(EncodedMessage message, int deliveryCount) {
            Object a = left.evaluate(message, deliveryCount);
            Object b = right.evaluate(message, deliveryCount);
            return (a == null || b == null) ? null : relation.holds(a, b);
        }
    }

    /** A value that is no string is neither IN nor NOT IN the list, so the negated form is not a {@link Not}. */
    record In(Identifier subject, Set<String> choices, boolean negated) implements Expression {
        @Override
        public @Nullable Object evaluate(EncodedMessage message, int deliveryCount) {
            Object value = subject.evaluate(message, deliveryCount);
            return value == null ? null : value instanceof String text && choices.contains(text) != negated;
        }
    }

    /** Treats a value that is no string as {@link In} does. */
    record Like(Identifier subject, LikePattern pattern, boolean negated) implements Expression {
        @Override
        public @Nullable Object evaluate(EncodedMessage message, int deliveryCount) {
            Object value = subject.evaluate(message, deliveryCount);
            return value == null ? null : value instanceof String text && pattern.matches(text) != negated;
        }
    }

    record IsNull(Identifier subject, boolean negated) implements Expression {
        @Override
        public Object evaluate(EncodedMessage message, int deliveryCount) {
            return (subject.evaluate(message, deliveryCount) == null) != negated;
        }
    }

    record Not(Expression condition) implements Expression {
        @Override
        public @Nullable Object evaluate(EncodedMessage message, int deliveryCount) {
            return condition.evaluate(message, deliveryCount) instanceof Boolean value ? !value : null;
        }
    }

    record And(List<Expression> terms) implements Expression {
        @Override
        public @Nullable Object evaluate(EncodedMessage message, int deliveryCount) {
            return join(terms, false, message, deliveryCount);
        }
    }

    record Or(List<Expression> terms) implements Expression {
        @Override
        public @Nullable Object evaluate(EncodedMessage message, int deliveryCount) {
            return join(terms, true, message, deliveryCount);
        }
    }

    /** Three-valued AND and OR: one decisive term settles the result; failing that, one unknown term does. */
    private static @Nullable Boolean join(
            List<Expression> terms, boolean decisive, EncodedMessage message, int deliveryCount) {
        Boolean result = !decisive;
        for (Expression term : terms) {
            if (!(term.evaluate(message, deliveryCount) instanceof Boolean value)) {
                result = null;
            } else if (value == decisive) {
                return value;
            }
        }
        return result;
    }
}
