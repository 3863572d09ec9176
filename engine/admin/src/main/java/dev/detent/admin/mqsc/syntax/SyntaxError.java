package dev.detent.admin.mqsc.syntax;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** A statement that cannot be understood, so that none of it is carried out. It repeats no value, which may be secret. */
public final class SyntaxError extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int MAX_LISTED = 8;
    private static final int MAX_SUGGESTED = 3;
    private static final int MAX_REPEATED = 32;

    private final int offset;
    private final transient List<String> candidates;

    public SyntaxError(int offset, String expected) {
        this(offset, expected, List.of());
    }

    /** @param candidates the words that could stand at the offset, for completion */
    public SyntaxError(int offset, String expected, Collection<String> candidates) {
        super(expected, null, false, false);
        this.offset = offset;
        this.candidates = List.copyOf(candidates);
    }

    /** Lists a few candidates in full, and of many those that start most like what was found. */
    public static SyntaxError unknown(Parameter found, String kind, Collection<String> candidates) {
        String word = found.keyword();
        String expected = candidates.isEmpty()
                ? "the end of the command"
                : candidates.size() <= MAX_LISTED
                        ? either(List.copyOf(candidates))
                        : kind + ", such as "
                                + either(candidates.stream()
                                        .sorted(Comparator.comparingInt(other -> -sharedStart(word, other)))
                                        .limit(MAX_SUGGESTED)
                                        .toList());
        String shown = word.length() > MAX_REPEATED ? word.substring(0, MAX_REPEATED) + "..." : word;
        return new SyntaxError(found.offset(), expected + ", not " + shown, candidates);
    }

    public static String either(List<String> words) {
        int last = words.size() - 1;
        return last == 0 ? words.get(0) : String.join(", ", words.subList(0, last)) + " or " + words.get(last);
    }

    public int offset() {
        return offset;
    }

    public List<String> candidates() {
        return candidates;
    }

    public String describe(Statement statement) {
        return "AMQ8405I: Syntax error at line " + statement.lineOf(offset) + ", column " + statement.columnOf(offset)
                + ": expected " + getMessage() + ".";
    }

    private static int sharedStart(String one, String other) {
        int length = 0;
        while (length < Math.min(one.length(), other.length()) && one.charAt(length) == other.charAt(length)) {
            length++;
        }
        return length;
    }
}
