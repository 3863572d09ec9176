package dev.detent.core.state;

import dev.detent.wire.Refusal;
import java.util.Comparator;
import java.util.List;

/**
 * The profile of an authority record. Dots part a name into qualifiers. {@code ?} stands for one character, {@code *} for
 * any within a qualifier, and {@code **} for any number of qualifiers, none included.
 */
public final class NamePattern {
    public static final String EVERYTHING = "**";

    static final Comparator<NamePattern> MOST_SPECIFIC_FIRST =
            Comparator.<NamePattern, String>comparing(pattern -> pattern.rank).thenComparing(pattern -> pattern.text);

    private final String text;
    private final List<String> qualifiers;

    /** All that comes before its first wildcard. */
    private final String start;

    private final String rank;

    public NamePattern(String text) {
        this.text = text;
        this.qualifiers = qualifiersOf(text);
        this.start = text.split("[*?]", 2)[0];
        this.rank = rankOf(text);
    }

    /** Refuses a profile that MQ would. */
    public static void check(String text) {
        List<String> many = qualifiersOf(text).stream()
                .filter(qualifier -> qualifier.contains(EVERYTHING))
                .toList();
        if (!many.isEmpty() && !many.equals(List.of(EVERYTHING))) {
            throw new Refusal(
                    Refusal.Code.INVALID_REQUEST,
                    "A profile may have ** once, and only as a whole qualifier, as in APP.**");
        }
    }

    public boolean matches(String name) {
        if (!name.regionMatches(0, start, 0, start.length() - 1)) { // The last character may be the dot before **.
            return false;
        }
        List<String> parts = qualifiersOf(name);
        int gap = qualifiers.indexOf(EVERYTHING);
        int surplus = parts.size() - qualifiers.size();
        if (gap < 0 ? surplus != 0 : surplus < -1) {
            return false;
        }
        for (int i = 0; i < qualifiers.size(); i++) {
            if (i != gap && !fits(qualifiers.get(i), parts.get(i > gap ? i + surplus : i))) {
                return false;
            }
        }
        return true;
    }

    /** Whether it matches a topic, or one above it. A path is a topic and a slash, or empty for the root. */
    boolean covers(String path) {
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            if (matches(path.substring(0, slash))) {
                return true;
            }
        }
        return text.equals(EVERYTHING);
    }

    /** False only if it surely matches no topic below the path. */
    boolean mayMatchBelow(String path) {
        return start.startsWith(path) || (isGeneric() && path.startsWith(start));
    }

    public boolean isGeneric() {
        return start.length() < text.length();
    }

    /** Goes back only to the last star, so no pattern makes it branch out. */
    private static boolean fits(String pattern, String part) {
        int at = 0;
        int star = -1;
        int swallowed = 0;
        for (int i = 0; i < part.length(); ) {
            char wanted = at < pattern.length() ? pattern.charAt(at) : 0;
            if (wanted == '*') {
                star = at++;
                swallowed = i;
            } else if (wanted == '?' || (wanted != 0 && wanted == part.charAt(i))) {
                at++;
                i = wanted == '?' ? part.offsetByCodePoints(i, 1) : i + 1;
            } else if (star >= 0) {
                at = star + 1;
                i = ++swallowed;
            } else {
                return false;
            }
        }
        return pattern.substring(at).chars().allMatch(rest -> rest == '*');
    }

    /** From the left: a character, then the end, then {@code ?}, {@code *} and {@code **}. */
    private static String rankOf(String text) {
        return text.replaceFirst("(?<=[*?])\\.\\*\\*$", "\n") // It adds only names to what comes before it.
                        .replaceAll("[^*?\n]", "0")
                        .replace(EVERYTHING, "4")
                        .replace('\n', '4')
                        .replace('*', '3')
                        .replace('?', '2')
                + "1";
    }

    private static List<String> qualifiersOf(String name) {
        return List.of(name.split("\\.", -1));
    }
}
