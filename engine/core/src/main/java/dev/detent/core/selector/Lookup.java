package dev.detent.core.selector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Equalities of which a selector needs some to hold. A message that fails them need not be tested. */
public sealed interface Lookup {
    /** The identifier equals one of the values, each a string, number or boolean. */
    record Equal(String identifier, Collection<?> values) implements Lookup {}

    record AnyOf(List<Lookup> choices) implements Lookup {}

    /** Any one of the terms will do for a search, since all must hold. */
    record AllOf(List<Lookup> terms) implements Lookup {}

    /** Null if the condition can be true without any equality. */
    static @Nullable Lookup of(Selector selector) {
        return in(selector.condition());
    }

    private static @Nullable Lookup in(Expression condition) {
        if (condition instanceof Expression.And and) {
            List<Lookup> terms = new ArrayList<>();
            and.terms().stream().map(Lookup::in).filter(Objects::nonNull).forEach(terms::add);
            return terms.isEmpty() ? null : terms.size() == 1 ? terms.get(0) : new AllOf(terms);
        }
        if (condition instanceof Expression.Or or) {
            List<Lookup> choices = new ArrayList<>();
            for (Expression term : or.terms()) {
                Lookup choice = in(term);
                if (choice == null) {
                    return null;
                }
                choices.add(choice);
            }
            return new AnyOf(choices);
        }
        if (condition instanceof Expression.In list && !list.negated()) {
            return equal(list.subject(), list.choices());
        }
        if (condition instanceof Expression.Comparison test && test.relation() == Relation.EQUAL) {
            if (test.right() instanceof Expression.Literal literal) {
                return equal(test.left(), List.of(literal.value()));
            }
            return test.left() instanceof Expression.Literal literal
                    ? equal(test.right(), List.of(literal.value()))
                    : null;
        }
        return equal(condition, List.of(true)); // A boolean property can stand alone.
    }

    private static @Nullable Lookup equal(Expression subject, Collection<?> values) {
        if (subject instanceof Expression.Property property) {
            return new Equal(new String(property.name(), UTF_8), values);
        }
        return subject instanceof Expression.Field header && header.field().tellsMessagesApart()
                ? new Equal(header.field().identifier(), values)
                : null;
    }
}
