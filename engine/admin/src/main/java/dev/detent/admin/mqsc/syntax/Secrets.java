package dev.detent.admin.mqsc.syntax;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps the passwords in a script for MQ out of the echo and the history. */
public final class Secrets {
    private static final List<String> KEYWORDS = List.of("PASSWORD", "LDAPPWD", "KEYRPWD", "INITKEY", "SSLCRYP");
    private static final Pattern VALUE =
            Pattern.compile("(?i)\\b((?:" + String.join("|", KEYWORDS) + ")[\\s,+-]*+\\()(?:[^')]++|'[^']*+'?+)*+");

    private Secrets() {}

    /** A value that runs over several lines is hidden whole. */
    public static List<String> hiddenIn(List<String> lines) {
        String text = String.join("\n", lines);
        if (KEYWORDS.stream().noneMatch(text.toUpperCase(Locale.ROOT)::contains)) {
            return lines;
        }
        Matcher values = VALUE.matcher(text);
        return List.of(values.replaceAll("$1********").split("\n", -1));
    }
}
