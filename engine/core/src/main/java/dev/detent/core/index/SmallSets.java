package dev.detent.core.index;

import java.util.LinkedHashSet;
import java.util.Set;

/** Changes ordered sets that mostly have one member. Such a set is a single object, and so a single miss of the cache. */
public final class SmallSets {
    private SmallSets() {}

    /** The set must have grown from {@link Set#of()} by this method, and is not to be used again. */
    public static <T> Set<T> with(Set<T> set, T member) {
        if (set.isEmpty()) {
            return Set.of(member);
        }
        Set<T> more = set.size() == 1 ? new LinkedHashSet<>(set) : set;
        more.add(member);
        return more;
    }

    public static <T> Set<T> without(Set<T> set, T member) {
        if (set.size() <= 1) {
            return set.contains(member) ? Set.of() : set;
        }
        set.remove(member);
        return set;
    }
}
