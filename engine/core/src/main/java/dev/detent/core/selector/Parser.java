package dev.detent.core.selector;

import dev.detent.core.selector.Expression.And;
import dev.detent.core.selector.Expression.Arithmetic;
import dev.detent.core.selector.Expression.Comparison;
import dev.detent.core.selector.Expression.Field;
import dev.detent.core.selector.Expression.Identifier;
import dev.detent.core.selector.Expression.In;
import dev.detent.core.selector.Expression.IsNull;
import dev.detent.core.selector.Expression.Like;
import dev.detent.core.selector.Expression.Literal;
import dev.detent.core.selector.Expression.Not;
import dev.detent.core.selector.Expression.Or;
import dev.detent.core.selector.Expression.Property;
import dev.detent.core.selector.Token.Kind;
import dev.detent.wire.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds a selector's tree by recursive descent, loosest operator first, and checks types on the way. */
final class Parser {
    private static final int MAX_DEPTH = 100;

    private static final Map<String, Operator> SUM = Map.of("+", Operator.ADD, "-", Operator.SUBTRACT);
    private static final Map<String, Operator> PRODUCT = Map.of("*", Operator.MULTIPLY, "/", Operator.DIVIDE);
    private static final Map<String, Relation> RELATIONS = Map.of(
            "=", Relation.EQUAL,
            "<>", Relation.NOT_EQUAL,
            "<", Relation.LESS,
            "<=", Relation.LESS_OR_EQUAL,
            ">", Relation.GREATER,
            ">=", Relation.GREATER_OR_EQUAL);

    /** Taken for properties, these header fields would quietly be NULL in every message. */
    private static final Set<String> UNSELECTABLE = Set.of("JMSDestination", "JMSReplyTo", "JMSDeliveryTime");

    private final Lexer lexer;
    private Token token;
    private int depth;
    private int charactersInLists;

    Parser(String text) {
        lexer = new Lexer(text);
        token = lexer.next();
    }

    Expression selector() {
        Token start = token;
        Expression condition = disjunction();
        if (token.kind() != Kind.END) {
            throw unexpected("an operator or the end");
        }
        return check(Type.BOOLEAN, condition, start);
    }

    /** How much of the text that was read is in the lists of {@code IN}. */
    int charactersInLists() {
        return charactersInLists;
    }

    private Expression disjunction() {
        return junction("OR", this::conjunction, Or::new);
    }

    private Expression conjunction() {
        return junction("AND", this::negation, And::new);
    }

    private Expression junction(String word, Supplier<Expression> term, Function<List<Expression>, Expression> join) {
        Token start = token;
        Expression first = term.get();
        if (!token.is(word)) {
            return first;
        }
        List<Expression> terms = new ArrayList<>();
        terms.add(check(Type.BOOLEAN, first, start));
        while (accept(word)) {
            terms.add(typed(Type.BOOLEAN, term));
        }
        return join.apply(List.copyOf(terms));
    }

    private Expression negation() {
        return accept("NOT") ? new Not(nested(() -> typed(Type.BOOLEAN, this::negation))) : predicate();
    }

    private Expression predicate() {
        Token start = token;
        Expression left = sum();
        Relation relation = acceptOneOf(RELATIONS);
        if (relation != null) {
            Type type = relation.orders() ? Type.NUMBER : left.type();
            return new Comparison(check(type, left, start), relation, typed(type, this::sum));
        }
        if (accept("IS")) {
            IsNull test = new IsNull(subject(Type.ANY, left, start), accept("NOT"));
            expect("NULL");
            return test;
        }
        boolean negated = accept("NOT");
        if (accept("BETWEEN")) {
            return between(check(Type.NUMBER, left, start), negated);
        }
        if (accept("IN")) {
            return new In(subject(Type.STRING, left, start), choices(), negated);
        }
        if (accept("LIKE")) {
            return new Like(subject(Type.STRING, left, start), pattern(), negated);
        }
        if (negated) {
            throw unexpected("'BETWEEN', 'IN' or 'LIKE'");
        }
        return left;
    }

    /** The specification defines both forms by these comparisons. */
    private Expression between(Expression value, boolean negated) {
        Expression low = typed(Type.NUMBER, this::sum);
        expect("AND");
        Expression high = typed(Type.NUMBER, this::sum);
        if (negated) {
            return new Or(
                    List.of(new Comparison(value, Relation.LESS, low), new Comparison(value, Relation.GREATER, high)));
        }
        return new And(List.of(
                new Comparison(value, Relation.GREATER_OR_EQUAL, low),
                new Comparison(value, Relation.LESS_OR_EQUAL, high)));
    }

    private Set<String> choices() {
        // Unlike Set.copyOf, a HashSet stays quick when many strings have the same hash code.
        Set<String> choices = new HashSet<>();
        expect("(");
        int start = token.offset();
        do {
            choices.add(string());
        } while (accept(","));
        charactersInLists += token.offset() - start;
        expect(")");
        return Collections.unmodifiableSet(choices);
    }

    private LikePattern pattern() {
        Token start = token;
        String pattern = string();
        int escape = accept("ESCAPE") ? escape() : LikePattern.NO_ESCAPE;
        return literal(start, () -> new LikePattern(pattern, escape));
    }

    private int escape() {
        Token start = token;
        String escape = string();
        if (escape.codePointCount(0, escape.length()) != 1) {
            throw lexer.refusal(start.offset(), "one escape character");
        }
        return escape.codePointAt(0);
    }

    private Expression sum() {
        return chain(SUM, this::product);
    }

    private Expression product() {
        return chain(PRODUCT, this::signed);
    }

    private Expression chain(Map<String, Operator> operators, Supplier<Expression> operand) {
        Token start = token;
        Expression first = operand.get();
        List<Arithmetic.Step> steps = new ArrayList<>();
        for (Operator operator = acceptOneOf(operators); operator != null; operator = acceptOneOf(operators)) {
            steps.add(new Arithmetic.Step(operator, typed(Type.NUMBER, operand)));
        }
        return steps.isEmpty() ? first : new Arithmetic(check(Type.NUMBER, first, start), List.copyOf(steps));
    }

    private Expression signed() {
        boolean negative = accept("-");
        if (!negative && !accept("+")) {
            return primary();
        }
        if (token.kind() == Kind.NUMBER) {
            return number(negative);
        }
        // Multiplying by an int promotes just as a sign does.
        Arithmetic.Step sign = new Arithmetic.Step(Operator.MULTIPLY, new Literal(negative ? -1 : 1, Type.NUMBER));
        return new Arithmetic(nested(() -> typed(Type.NUMBER, this::signed)), List.of(sign));
    }

    private Expression primary() {
        if (accept("(")) {
            Expression inner = nested(this::disjunction);
            expect(")");
            return inner;
        }
        if (token.is("TRUE") || token.is("FALSE")) {
            return new Literal(take().is("TRUE"), Type.BOOLEAN);
        }
        return switch (token.kind()) {
            case IDENTIFIER -> identifier();
            case STRING -> new Literal(string(), Type.STRING);
            case NUMBER -> number(false);
            case RESERVED, END -> throw unexpected("an identifier, a literal or '('");
        };
    }

    private Identifier identifier() {
        if (UNSELECTABLE.contains(token.text())) {
            throw lexer.refusal(token.offset(), "a header field that selectors can test, not " + token.text());
        }
        String name = take().text();
        return HeaderField.named(name).<Identifier>map(Field::new).orElseGet(() -> new Property(name));
    }

    private Literal number(boolean negative) {
        Token digits = take();
        return new Literal(literal(digits, () -> NumberLiterals.parse(digits.text(), negative)), Type.NUMBER);
    }

    private String string() {
        if (token.kind() != Kind.STRING) {
            throw unexpected("a string");
        }
        return take().text();
    }

    private <T> T literal(Token start, Supplier<T> reader) {
        try {
            return reader.get();
        } catch (IllegalArgumentException expected) {
            throw lexer.refusal(start.offset(), String.valueOf(expected.getMessage()));
        }
    }

    private Expression nested(Supplier<Expression> rule) {
        if (++depth > MAX_DEPTH) {
            throw lexer.refusal(token.offset(), "at most " + MAX_DEPTH + " levels of brackets, NOT and signs");
        }
        Expression expression = rule.get();
        depth--;
        return expression;
    }

    private Expression typed(Type type, Supplier<Expression> rule) {
        Token start = token;
        return check(type, rule.get(), start);
    }

    private Expression check(Type type, Expression expression, Token start) {
        if (!expression.type().fits(type)) {
            throw lexer.refusal(
                    start.offset(), type.label() + ", not " + expression.type().label());
        }
        return expression;
    }

    private Identifier subject(Type type, Expression expression, Token start) {
        if (check(type, expression, start) instanceof Identifier identifier) {
            return identifier;
        }
        throw lexer.refusal(start.offset(), "an identifier before 'IN', 'LIKE' or 'IS'");
    }

    private <T> @Nullable T acceptOneOf(Map<String, T> symbols) {
        return token.kind() == Kind.RESERVED && symbols.containsKey(token.text()) ? symbols.get(take().text()) : null;
    }

    private boolean accept(String reserved) {
        boolean found = token.is(reserved);
        if (found) {
            take();
        }
        return found;
    }

    private void expect(String reserved) {
        if (!accept(reserved)) {
            throw unexpected("'" + reserved + "'");
        }
    }

    private Token take() {
        Token taken = token;
        token = lexer.next();
        return taken;
    }

    private Refusal unexpected(String expected) {
        return lexer.refusal(token.offset(), expected + ", not " + token.describe());
    }
}
