package dev.detent.runtime.support;

import dev.detent.core.selector.Selector;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes out of what an engine shows whatever may be a part of a message, or a secret. */
public final class Redaction {
    private static final String WITHHELD = "?";

    /** A line whose first code is the engine's. The others quote applications' exceptions, and whatever stood in a file. */
    private static final Pattern ENGINES_LINE = Pattern.compile("(?>.*?DET(?=\\d{4}[IWE]))(?:[234]\\d|5[13])");

    /** The lines that go on to give a whole command: one that a script had refused, and an entry of the audit log. */
    private static final Pattern COMMAND = Pattern.compile("(DET2402W.*? failed\\.|DET4102W.*? audit log).*");

    /** A line that was cut short may have lost its closing quote. */
    private static final Pattern QUOTED = Pattern.compile("(?<!\\w)'.*(?:'|\\.\\.\\.$)");

    private static final Pattern JDBC_URL = Pattern.compile("(jdbc:\\w+:).*", Pattern.DOTALL);
    private static final Pattern SIZE_OPTION = Pattern.compile("-XX:\\w+=[\\d.]+[kmgKMG]?");

    private Redaction() {}

    /** The same engine, whose rows are fit to pass on. So is all that is made of them. */
    public static Administrator of(Administrator engine) {
        return commands -> {
            List<AdminResult> results = engine.exchange(commands);
            return IntStream.range(0, results.size())
                    .mapToObj(i -> new AdminResult(
                            results.get(i).rows().stream()
                                    .map(row -> row(commands.get(i).subject(), row))
                                    .toList(),
                            results.get(i).refusal(),
                            results.get(i).resumeAt()))
                    .toList();
        };
    }

    public static Map<String, String> row(Subject subject, Map<String, String> row) {
        Map<String, String> fit = new LinkedHashMap<>(row);
        fit.replaceAll((key, value) -> value.isEmpty() ? value : value(subject, key, value));
        return fit;
    }

    /** Keeps the engine's own lines, without what they quote. */
    public static Stream<String> logLines(Stream<String> lines) {
        return lines.filter(line -> ENGINES_LINE.matcher(line).lookingAt())
                .map(line -> unquoted(COMMAND.matcher(line).replaceFirst("$1")));
    }

    /** Any value may be a password, but for the sizes that tune the JVM. */
    static String jvmOption(String option) {
        if (!option.startsWith("-")) {
            return WITHHELD;
        }
        int value = option.indexOf('=') + 1;
        return value == 0 || SIZE_OPTION.matcher(option).matches() ? option : option.substring(0, value) + WITHHELD;
    }

    private static String value(Subject subject, String key, String value) {
        return switch (key) {
            case "SELECTOR" ->
                subject == Subject.SELECTOR_STATISTICS || value.isBlank()
                        ? value
                        : Selector.parse(value).shape();
            case "GROUP", "REASON", "APPLICID", "USERDATA", "ENVRDATA", "TRIGDATA" -> WITHHELD;
            case "LASTERROR" -> unquoted(value);
            default -> withoutJdbcUrl(value);
        };
    }

    private static String unquoted(String text) {
        return withoutJdbcUrl(QUOTED.matcher(text).replaceAll("'" + WITHHELD + "'"));
    }

    /** Each driver has its own ways to put a login into one. */
    private static String withoutJdbcUrl(String text) {
        return JDBC_URL.matcher(text).replaceFirst("$1" + WITHHELD);
    }
}
