package dev.detent.core.search;

import dev.detent.core.selector.Lookup;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The ways in which indexes could serve a selector. */
sealed interface Plan {
    /** One hash in one index. */
    record Probe(Index index, int hash) {
        long ceilingInLane(long from) {
            return index.table().ceilingInLane(hash, from);
        }
    }

    /** Probes that between them find every match, and how many entries they would bring up. */
    record Choice(List<Probe> probes, long cost) {}

    /** The cheapest way now, or null if there is none. */
    @Nullable
    Choice choose();

    /** {@code indexes} gives the index for an identifier, or null. So does this, if it needs one that it cannot have. */
    static @Nullable Plan of(Lookup lookup, Function<String, @Nullable Index> indexes) {
        if (lookup instanceof Lookup.Equal equal) {
            Index index = indexes.apply(equal.identifier());
            IntSet hashes = new IntLinkedOpenHashSet(2);
            boolean usable = index != null
                    && equal.values().stream().allMatch(value -> index.field().addHashesOf(value, hashes));
            return index != null && usable ? new Single(index, hashes) : null;
        }
        List<Lookup> parts = lookup instanceof Lookup.AnyOf any ? any.choices() : ((Lookup.AllOf) lookup).terms();
        List<Plan> plans = new ArrayList<>();
        for (Lookup part : parts) {
            Plan plan = of(part, indexes);
            if (plan != null) {
                plans.add(plan);
            } else if (lookup instanceof Lookup.AnyOf) {
                return null;
            }
        }
        return lookup instanceof Lookup.AnyOf ? new Union(plans) : new Best(plans);
    }

    record Single(Index index, IntSet hashes) implements Plan {
        /** What an index that is still being built may yet bring up. One that reads bodies takes longer. */
        private static final long UNFINISHED = 1L << 40;

        @Override
        public @Nullable Choice choose() {
            if (index.isAbandoned()) {
                return null;
            }
            List<Probe> probes = new ArrayList<>(hashes.size());
            // Where counts are even, as on an empty queue, an ID is likelier than a property to stay rare.
            long cost = index.needsBodies() ? 1 : 0;
            for (int hash : hashes) {
                probes.add(new Probe(index, hash));
                cost += 2L * index.table().estimate(hash);
            }
            boolean unfinished = index.isFarBehind();
            return new Choice(probes, cost + (unfinished ? UNFINISHED * (index.needsBodies() ? 2 : 1) : 0));
        }
    }

    record Union(List<Plan> choices) implements Plan {
        @Override
        public @Nullable Choice choose() {
            List<Probe> probes = new ArrayList<>();
            long cost = 0;
            for (Plan plan : choices) {
                Choice choice = plan.choose();
                if (choice == null) {
                    return null;
                }
                probes.addAll(choice.probes);
                cost += choice.cost;
            }
            return new Choice(probes, cost);
        }
    }

    record Best(List<Plan> terms) implements Plan {
        @Override
        public @Nullable Choice choose() {
            Choice best = null;
            for (Plan plan : terms) {
                Choice choice = plan.choose();
                best = best == null || (choice != null && choice.cost < best.cost) ? choice : best;
            }
            return best;
        }
    }
}
