package dev.detent.core.selector;

import dev.detent.core.selector.Token.Kind;
import dev.detent.wire.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;

/** Cuts a selector into tokens. */
final class Lexer {
    private static final String WHITE_SPACE = " \t\f\r\n";
    private static final Set<String> KEYWORDS =
            Set.of("NULL", "TRUE", "FALSE", "NOT", "AND", "OR", "BETWEEN", "LIKE", "IN", "IS", "ESCAPE");
    /** Longest first. */
    private static final List<String> SYMBOLS =
            List.of("<>", "<=", ">=", "<", ">", "=", "+", "-", "*", "/", "(", ")", ",");

    private final String text;
    private final Matcher number;
    private int offset;

    Lexer(String text) {
        this.text = text;
        this.number = NumberLiterals.FORM.matcher(text);
    }

    Token next() {
        while (offset < text.length() && WHITE_SPACE.indexOf(text.charAt(offset)) >= 0) {
            offset++;
        }
        int start = offset;
        if (start == text.length()) {
            return new Token(Kind.END, "", start);
        }
        int first = text.codePointAt(start);
        if (first == '\'') {
            return string(start);
        }
        if (Character.isJavaIdentifierStart(first)) {
            return word(start);
        }
        for (String symbol : SYMBOLS) {
            if (text.startsWith(symbol, start)) {
                offset += symbol.length();
                return new Token(Kind.RESERVED, symbol, start);
            }
        }
        if (number.region(start, text.length()).lookingAt()) {
            offset = number.end();
            return new Token(Kind.NUMBER, number.group(), start);
        }
        throw refusal(start, insteadOf(first));
    }

    /** Columns count characters from the start of the selector, from 1. */
    Refusal refusal(int at, String expected) {
        int column = text.codePointCount(0, at) + 1;
        return new Refusal(
                Refusal.Code.INVALID_SELECTOR,
                "The selector is invalid at column " + column + ": expected " + expected);
    }

    private Token string(int start) {
        do {
            offset = text.indexOf('\'', offset + 1) + 1;
            if (offset == 0) {
                throw refusal(start, "a closing quote for this string");
            }
        } while (text.startsWith("'", offset));
        return new Token(Kind.STRING, text.substring(start + 1, offset - 1).replace("''", "'"), start);
    }

    private Token word(int start) {
        while (offset < text.length() && Character.isJavaIdentifierPart(text.codePointAt(offset))) {
            offset = text.offsetByCodePoints(offset, 1);
        }
        String word = text.substring(start, offset);
        String upper = word.toUpperCase(Locale.ROOT);
        // Letters beyond ASCII, such as the dotless i, can have a keyword's letter as their upper case.
        boolean keyword = KEYWORDS.contains(upper) && word.chars().allMatch(letter -> letter <= 'z');
        return keyword ? new Token(Kind.RESERVED, upper, start) : new Token(Kind.IDENTIFIER, word, start);
    }

    private static String insteadOf(int character) {
        return switch (character) {
            case '"' -> "single quotes around a string, not double ones";
            case '!' -> "'<>' or 'NOT', not '!'";
            default -> {
                boolean visible = character > ' ' && character <= '~';
                yield "an identifier, a literal or an operator, not "
                        + (visible ? "'" + (char) character + "'" : String.format(Locale.ROOT, "U+%04X", character));
            }
        };
    }
}
