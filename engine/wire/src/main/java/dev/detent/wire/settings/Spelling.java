package dev.detent.wire.settings;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;

/** Finds what a mistyped name was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** The known name that the fewest edits reach, whatever its case; the first of them if several tie. */
    public static String nearest(String name, Collection<String> known) {
        String lower = name.toLowerCase(Locale.ROOT);
        return known.stream()
                .min(Comparator.comparingInt(candidate -> distance(lower, candidate.toLowerCase(Locale.ROOT))))
                .orElseThrow();
    }

    /** Counts insertions and deletions only, so that a short name is not near to everything. */
    private static int distance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j <= to.length(); j++) {
                int above = row[j];
                row[j] = from.charAt(i) == to.charAt(j - 1) ? diagonal : Math.min(above, row[j - 1]) + 1;
                diagonal = above;
            }
        }
        return row[to.length()];
    }
}
