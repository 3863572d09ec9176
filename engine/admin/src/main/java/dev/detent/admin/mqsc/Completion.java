package dev.detent.admin.mqsc;

import dev.detent.admin.mqsc.syntax.Statement;
import dev.detent.admin.mqsc.syntax.Synonyms;
import dev.detent.admin.mqsc.syntax.SyntaxError;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.Names;
import dev.detent.wire.Printable;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What could be typed next. It asks the translator what it expected in place of a word that means nothing. */
public final class Completion {
    private static final String NONSENSE = "ZZZZZZZZZ";
    private static final Pattern BEFORE_NAME = Pattern.compile("\\s*+(\\w++)\\s++(\\w++)\\s*+\\(\\s*+");

    private Completion() {}

    /** Where the word or quoted text that ends at the cursor starts. */
    public static int wordStart(String line, int cursor) {
        int start = 0;
        boolean quoted = false;
        for (int i = 0; i < cursor; i++) {
            quoted ^= line.charAt(i) == '\'';
            if (!quoted && " \t\n,()".indexOf(line.charAt(i)) >= 0) {
                start = i + 1;
            }
        }
        return start;
    }

    /**
     * Returns what can replace the last word.
     *
     * @param engine supplies the names of objects, if there is one
     */
    public static List<String> after(String typed, @Nullable Administrator engine) throws IOException {
        String before = typed.substring(0, wordStart(typed, typed.length()));
        String begun = typed.substring(before.length());
        Matcher command = BEFORE_NAME.matcher(before.toUpperCase(Locale.ROOT));
        if (command.matches()) {
            Noun noun = Noun.find(Synonyms.ofVerb(command.group(1)), Synonyms.ofObject(command.group(2)));
            return noun == null || engine == null || !noun.hasName() ? List.of() : names(engine, noun.subject, begun);
        }
        return expectedAfter(before).stream()
                .filter(word -> word.startsWith(begun.toUpperCase(Locale.ROOT)))
                .toList();
    }

    private static List<String> expectedAfter(String text) {
        String closing = text.lastIndexOf('(') > text.lastIndexOf(')') ? ")" : "";
        try {
            Translator.translate(Statement.of(text + NONSENSE + closing));
            return List.of();
        } catch (SyntaxError error) {
            return error.offset() == text.length() ? error.candidates() : List.of();
        }
    }

    /** Each with its closing bracket, and with quotes if it needs them. */
    private static List<String> names(Administrator engine, Subject subject, String begun) throws IOException {
        boolean quoted = begun.startsWith("'");
        String start = quoted ? begun.substring(1).replace("''", "'") : begun.toUpperCase(Locale.ROOT);
        AdminCommand display = AdminCommand.display(subject, subject == Subject.TOPIC_STATUS ? "#" : start + "*");
        AdminResult found = engine.executeAll(List.of(display)).get(0);
        return found.rows().stream()
                .map(Dump::nameOf)
                .filter(name -> name.startsWith(start) && name.equals(Printable.line(name)))
                .distinct()
                .map(name -> (quoted || !name.matches("[A-Z0-9./_%]+") ? Names.quoted(name) : name) + ")")
                .toList();
    }
}
