package dev.detent.admin.diagnosis;

import java.util.Locale;

/** Numbers as a sentence has them. */
final class Words {
    static final String LATELY = "In the last one to two minutes: ";

    private Words() {}

    static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** Rounded down, in the largest unit of which there are two. */
    static String span(long seconds) {
        if (seconds < 120) {
            return count(seconds, "second");
        }
        return seconds < 7200 ? count(seconds / 60, "minute") : count(seconds / 3600, "hour");
    }

    static String millis(long millis) {
        return millis < 2000 ? millis + " ms" : span(millis / 1000);
    }
}
