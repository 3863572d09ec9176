package dev.detent.admin.mqsc.syntax;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Drops comments, and joins continued lines into statements. */
public final class ScriptReader {
    /** The most characters in one command, with the comments inside it, or in any other line. */
    static final int MAX_CHARACTERS = 256 * 1024;

    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final String CONTROL_Z = "\u001A";

    private final LineSource source;
    private int lineNumber;

    public ScriptReader(LineSource source) {
        this.source = source;
    }

    /** Commands that are copied from a web page have no-break spaces. */
    public static boolean isBlank(char character) {
        return character == ' ' || character == '\t' || character == '\u00A0';
    }

    /** Returns null at the end of the script. */
    public @Nullable Statement next() throws IOException {
        Joiner command = new Joiner();
        for (String line = read(false); line != null; line = read(true)) {
            if (!command.add(line)) {
                return command.joined(false);
            }
        }
        return command.lines.isEmpty() ? null : command.joined(true);
    }

    /** The marks of a Windows file's start and end go from any line, since scripts get concatenated. */
    private @Nullable String read(boolean continuing) throws IOException {
        String line = source.next(continuing);
        if (line == null) {
            return null;
        }
        lineNumber++;
        line = line.startsWith(CONTROL_Z) ? line.substring(1) : line;
        line = line.endsWith(CONTROL_Z) ? line.substring(0, line.length() - 1) : line;
        return !continuing && line.startsWith(BYTE_ORDER_MARK) ? line.substring(1) : line;
    }

    private final class Joiner {
        private final StringBuilder text = new StringBuilder();
        private final List<String> lines = new ArrayList<>();
        private final List<Statement.Piece> pieces = new ArrayList<>();
        private int size;
        private boolean skipsIndent;
        private boolean quoted;
        private int openBrackets;

        /** Returns whether the statement goes on. */
        boolean add(String line) throws IOException {
            size += line.length() + (lines.isEmpty() ? 0 : 1);
            if (size > MAX_CHARACTERS) {
                throw new IOException("Line " + lineNumber + " takes a command past " + MAX_CHARACTERS
                        + " characters, the most that one may have");
            }
            lines.add(line);
            int first = 0;
            int end = line.length();
            while (first < end && isBlank(line.charAt(first))) {
                first++;
            }
            while (first < end && isBlank(line.charAt(end - 1))) {
                end--;
            }
            if (first == end || isComment(line, first)) {
                return !pieces.isEmpty();
            }
            char last = line.charAt(end - 1);
            boolean continued = last == '+' || last == '-';
            append(line, skipsIndent ? first : 0, continued ? end - 1 : end);
            skipsIndent = last == '+';
            return continued;
        }

        /** MQ wants the asterisk in column one. An indented one can mean nothing else, except inside a value. */
        private boolean isComment(String line, int first) {
            return line.charAt(first) == '*' && (first == 0 || (!quoted && openBrackets == 0));
        }

        private void append(String line, int from, int to) {
            pieces.add(new Statement.Piece(text.length(), lineNumber, from + 1));
            text.append(line, from, to);
            for (int i = from; i < to; i++) {
                char next = line.charAt(i);
                quoted ^= next == '\'';
                if (!quoted && (next == '(' || next == ')')) {
                    openBrackets += next == '(' ? 1 : -1;
                }
            }
        }

        Statement joined(boolean cutShort) {
            return new Statement(text.toString(), lines, pieces, cutShort);
        }
    }
}
