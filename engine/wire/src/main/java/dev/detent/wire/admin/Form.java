package dev.detent.wire.admin;

import dev.detent.wire.Names;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The values that an attribute can have.
 *
 * @param least the lowest number
 * @param most the highest number, or the greatest length of a text or name
 * @param words what a choice or flag may be, or what may stand in for a number
 */
public record Form(Kind kind, long least, long most, List<String> words) {
    public static final String YES = "YES";
    public static final String NO = "NO";

    private static final long HIGHEST = 999_999_999;
    private static final Pattern NUMERAL = Pattern.compile("0*\\d{1,18}");

    /** How a front end should read and show a value. */
    public enum Kind {
        NUMBER,
        CHOICE,
        /** {@code YES} or {@code NO}, which MQSC writes as {@code SHARE} or {@code NOSHARE}. */
        FLAG,
        TEXT,
        /** Names another object, or is empty. */
        NAME
    }

    static Form number(long least, String... words) {
        return new Form(Kind.NUMBER, least, HIGHEST, List.of(words));
    }

    static Form range(long least, long most, String... words) {
        return new Form(Kind.NUMBER, least, most, List.of(words));
    }

    static Form choice(String... words) {
        return new Form(Kind.CHOICE, 0, 0, List.of(words));
    }

    static Form flag() {
        return new Form(Kind.FLAG, 0, 0, List.of(YES, NO));
    }

    static Form text(int length) {
        return new Form(Kind.TEXT, 0, length, List.of());
    }

    static Form name() {
        return new Form(Kind.NAME, 0, Names.MAX_LENGTH, List.of());
    }

    /** The value as it is stored and shown, or null if it does not have this form. Blanks alone are an empty text. */
    public @Nullable String canonical(String value) {
        if (kind == Kind.TEXT || kind == Kind.NAME) {
            boolean fits = value.length() <= most && value.chars().noneMatch(this::breaksLine);
            return !fits ? null : value.isBlank() ? "" : value;
        }
        String word = value.strip().toUpperCase(Locale.ROOT);
        if (kind == Kind.NUMBER && NUMERAL.matcher(word).matches()) {
            long number = Long.parseLong(word);
            return number < least || number > most ? null : Long.toString(number);
        }
        return words.contains(word) ? word : null;
    }

    /** What a user is told to write. */
    public String describe() {
        String alternatives = String.join(" or ", words);
        return switch (kind) {
            case NUMBER -> "a number from " + least + " to " + most + (words.isEmpty() ? "" : ", or " + alternatives);
            case CHOICE, FLAG -> alternatives;
            case TEXT -> "up to " + most + " characters on one line";
            case NAME -> "a name of up to " + most + " characters";
        };
    }

    private boolean breaksLine(int character) {
        return Character.isISOControl(character) && !(kind == Kind.TEXT && character == '\t');
    }
}
