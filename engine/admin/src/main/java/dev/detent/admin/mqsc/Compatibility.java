package dev.detent.admin.mqsc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.wire.AdminCommand.Subject;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What becomes of the rest of MQSC. It all comes from {@code compatibility.txt}, which also makes the docs' tables. */
public final class Compatibility {
    private static final Pattern ITEM = Pattern.compile("(\\w+)(?:\\(([^)]*)\\))?");
    private static final List<Row> ROWS = load();
    private static final Map<String, Map<String, Keyword>> ATTRIBUTES = index(false);
    private static final Map<String, Map<String, Keyword>> COMMANDS = index(true);

    private Compatibility() {}

    /** How a command fares. */
    public enum Effect {
        /** Of no consequence: accepted, and listed. */
        NONE,
        /** Reported as a failure, while the rest of the command is carried out. */
        ATTRIBUTE_REFUSED,
        COMMAND_REFUSED
    }

    /** The advice says why, and gives Detent's equivalent if it has one. */
    public record Verdict(Effect effect, String advice) {}

    /** The first word of a row. The table's head explains each. */
    enum Kind {
        IGNORED(Effect.NONE),
        SHOWN(Effect.NONE),
        REPORTED(Effect.ATTRIBUTE_REFUSED),
        REFUSED(Effect.COMMAND_REFUSED),
        SKIP(Effect.NONE),
        REJECT(Effect.COMMAND_REFUSED);

        private final Effect effect;

        Kind(Effect effect) {
            this.effect = effect;
        }

        boolean isAboutCommands() {
            return this == SKIP || this == REJECT;
        }
    }

    /** Either attributes and the objects that have them, or objects and the verbs that they take. */
    record Row(Kind kind, List<String> owners, String items, String advice) {
        Verdict verdict() {
            return new Verdict(kind.effect, advice);
        }
    }

    /** @param values null for a word that takes none */
    record Keyword(Row row, @Nullable List<String> values) {
        /** Null for a value that MQ itself would not take. */
        @Nullable
        Verdict judge(@Nullable String value) {
            if (row.kind == Kind.SHOWN) {
                return row.verdict();
            }
            if ((value == null) != (values == null)) {
                return null;
            }
            if (row.kind == Kind.IGNORED) {
                return value == null || lists(value) ? row.verdict() : null;
            }
            return value != null && lists(value) ? new Verdict(Effect.NONE, row.advice) : row.verdict();
        }

        /** The values that can be typed as they stand. */
        List<String> words() {
            return values == null
                    ? List.of()
                    : values.stream().filter(word -> word.matches("[\\w.]+")).toList();
        }

        private boolean lists(String value) {
            String word = value.strip().toUpperCase(Locale.ROOT);
            boolean numeric = !word.isEmpty() && word.chars().allMatch(Character::isDigit);
            String canonical = numeric ? word.replaceFirst("^0+(?=.)", "") : word.isEmpty() ? "''" : word;
            return Objects.requireNonNull(values).stream()
                    .anyMatch(listed ->
                            listed.equals(canonical) || listed.equals("text") || (numeric && listed.equals("number")));
        }
    }

    /**
     * Judges an attribute that Detent does not have. Returns null if MQ has no such attribute or value either.
     *
     * @param value null for a word such as {@code HARDENBO}
     */
    public static @Nullable Verdict judge(Subject subject, String keyword, @Nullable String value) {
        Noun noun = Noun.of(subject);
        Keyword known = noun == null ? null : attributesOf(noun).get(keyword);
        return known == null ? null : known.judge(value);
    }

    static Map<String, Keyword> attributesOf(Noun noun) {
        return ATTRIBUTES.getOrDefault(noun.name(), Map.of());
    }

    /** Judges a command on an object that Detent does not have. Null if the table does not list it. */
    static @Nullable Verdict judgeCommand(String verb, String object) {
        Keyword known = COMMANDS.getOrDefault(verb, Map.of()).get(object);
        return known == null ? null : known.row.verdict();
    }

    /** The objects of each verb. */
    static Map<String, Map<String, Keyword>> commands() {
        return COMMANDS;
    }

    static List<Row> rows() {
        return ROWS;
    }

    private static Map<String, Map<String, Keyword>> index(boolean ofCommands) {
        Map<String, Map<String, Keyword>> index = new HashMap<>();
        for (Row row : ROWS) {
            for (Matcher item = ITEM.matcher(row.items); row.kind.isAboutCommands() == ofCommands && item.find(); ) {
                Keyword keyword = new Keyword(row, item.group(2) == null ? null : words(item.group(2)));
                for (String owner : row.owners) {
                    if (index.computeIfAbsent(owner, any -> new LinkedHashMap<>())
                                    .put(item.group(1), keyword)
                            != null) {
                        throw new IllegalStateException("The table has " + owner + " " + item.group(1) + " twice");
                    }
                }
            }
        }
        return index;
    }

    private static List<Row> load() {
        try (InputStream in = Objects.requireNonNull(Compatibility.class.getResourceAsStream("compatibility.txt"))) {
            List<Row> rows = new ArrayList<>();
            String table =
                    new String(in.readAllBytes(), UTF_8).replace("\r", "").replace("\n    ", " ");
            for (String line : table.split("\n", -1)) {
                if (!line.isEmpty() && !line.startsWith("#")) {
                    String[] cells = line.split("\\|", -1);
                    Kind kind = Kind.valueOf(cells[0].strip().toUpperCase(Locale.ROOT));
                    rows.add(new Row(kind, words(cells[1]), cells[2].strip(), cells[3].strip()));
                }
            }
            return List.copyOf(rows);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> words(String text) {
        return List.of(text.strip().split(" "));
    }
}
