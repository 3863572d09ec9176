package dev.detent.wire;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.UUID;

/** The rule for the names of destinations, subscriptions and clients. */
public final class Names {
    public static final int MAX_LENGTH = 1024;

    /** An application's longer name is cut. */
    public static final int MAX_APPLICATION_LENGTH = 128;

    private Names() {}

    /** Refuses a name that is empty, too long, or could break a line of a log or a listing. */
    public static void check(String name, String what, Refusal.Code code) {
        if (name.isEmpty() || name.length() > MAX_LENGTH) {
            throw new Refusal(code, "A " + what + " needs 1 to " + MAX_LENGTH + " characters, not " + name.length());
        }
        for (int i = 0; i < name.length(); i++) {
            if (Character.isISOControl(name.charAt(i))) {
                throw new Refusal(code, "A " + what + " may not hold a control character; there is one at index " + i);
            }
        }
    }

    /** Refuses a name for a new object that, in a command, would stand for many. */
    public static void checkNotGeneric(String name, Refusal.Code code) {
        if (name.endsWith("*")) {
            throw new Refusal(code, "A name that ends in * would stand for many: " + name);
        }
    }

    /** The start of a text that is only ever shown, with no character cut in two. */
    public static String cut(String text, int length) {
        if (text.length() <= length) {
            return text;
        }
        return text.substring(0, Character.isLowSurrogate(text.charAt(length)) ? length - 1 : length);
    }

    /** The same, with dots if it was cut. */
    public static String abridged(String text, int length) {
        return text.length() <= length ? text : cut(text, length) + "...";
    }

    /** A name or text as MQSC reads it back unchanged. */
    public static String quoted(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** It ends in a digest of its user's name, so that no other user can make it again after a restart of the engine. */
    public static String ofTemporary(String unique, String user) {
        return user.isEmpty()
                ? unique
                : unique + "."
                        + HexFormat.of()
                                .toHexDigits(UUID.nameUUIDFromBytes(user.getBytes(StandardCharsets.UTF_8))
                                        .getMostSignificantBits());
    }

    public static boolean isTemporaryOfAnother(String name, String user) {
        int dot = name.indexOf('.');
        return dot >= 0 && !name.equals(ofTemporary(name.substring(0, dot), user));
    }
}
