package dev.detent.admin.mqsc.syntax;

import dev.detent.admin.mqsc.syntax.Parameter.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Cuts a statement into parameters. The verb and the object are the first two. */
public final class Parser {
    private final String text;
    private int at;

    private Parser(String text) {
        this.text = text;
    }

    public static List<Parameter> parse(Statement statement) {
        String text = statement.text();
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) == ScriptLines.UNDECODABLE) {
                throw new SyntaxError(i, "text in UTF-8, or in the encoding that --encoding names");
            }
            if (Character.isISOControl(text.charAt(i)) && text.charAt(i) != '\t') {
                throw new SyntaxError(i, "text, not " + describe(text.charAt(i)));
            }
        }
        if (statement.cutShort()) {
            throw new SyntaxError(text.length(), "another line, since this one is continued");
        }
        return new Parser(text).parameters();
    }

    static String describe(int character) {
        return character > ' ' && character <= '~' ? "'" + (char) character + "'" : "U+%04X".formatted(character);
    }

    private List<Parameter> parameters() {
        List<Parameter> parameters = new ArrayList<>();
        while (skipSeparators() && !take(';')) {
            parameters.add(parameter());
        }
        if (skipSeparators()) {
            throw new SyntaxError(at, "the end of the line after ';'");
        }
        return parameters;
    }

    private Parameter parameter() {
        int start = at;
        while (at < text.length() && Character.isLetterOrDigit(text.charAt(at))) {
            at++;
        }
        if (at == start) {
            throw new SyntaxError(at, "a keyword, not " + describe(text.codePointAt(at)));
        }
        int end = at;
        skipSeparators();
        return new Parameter(
                text.substring(start, end).toUpperCase(Locale.ROOT), start, end, take('(') ? values() : null);
    }

    private List<Value> values() {
        List<Value> values = new ArrayList<>();
        while (true) {
            if (!skipSeparators() || text.charAt(at) == ';') {
                throw new SyntaxError(at, "')'");
            }
            if (take(')')) {
                return values;
            }
            values.add(text.charAt(at) == '\'' ? quoted() : unquoted());
        }
    }

    private Value quoted() {
        int start = at++;
        StringBuilder value = new StringBuilder();
        while (true) {
            int quote = text.indexOf('\'', at);
            if (quote < 0) {
                throw new SyntaxError(start, "a closing quote for the text that starts here");
            }
            value.append(text, at, quote);
            at = quote + 1;
            if (!take('\'')) {
                return new Value(value.toString(), true, start);
            }
            value.append('\'');
        }
    }

    /** Inner brackets are part of it, as in {@code CONNAME(host(1414))}. */
    private Value unquoted() {
        int start = at;
        for (int depth = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            if (isSeparator(next) || next == '\'' || next == ';' || (next == ')' && depth-- == 0)) {
                break;
            }
            depth += next == '(' ? 1 : 0;
        }
        return new Value(text.substring(start, at), false, start);
    }

    /** Returns whether anything follows. */
    private boolean skipSeparators() {
        while (at < text.length() && isSeparator(text.charAt(at))) {
            at++;
        }
        return at < text.length();
    }

    private boolean take(char wanted) {
        boolean found = at < text.length() && text.charAt(at) == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private static boolean isSeparator(char character) {
        return character == ',' || ScriptReader.isBlank(character);
    }
}
