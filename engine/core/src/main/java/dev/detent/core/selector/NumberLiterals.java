package dev.detent.core.selector;

import java.util.Locale;
import java.util.regex.Pattern;

/** Java's syntax for numbers, except that an integer too large for an {@code int} needs no {@code L}. */
final class NumberLiterals {
    private static final String DIGITS = "\\d(?:[\\d_]*\\d)?";
    private static final String HEX_DIGITS = "\\p{XDigit}(?:[\\p{XDigit}_]*\\p{XDigit})?";

    private static final Pattern APPROXIMATE = compile(
            "0x(?:H(?:\\.(?:H)?)?|\\.H)p[+-]?D[fd]?", "(?:D\\.(?:D)?|\\.D)(?:e[+-]?D)?[fd]?", "D(?:e[+-]?D[fd]?|[fd])");

    /** Any number, without a sign. */
    static final Pattern FORM = Pattern.compile(
            APPROXIMATE + "|" + compile("0xHl?", "0b[01](?:[01_]*[01])?l?", "Dl?"), Pattern.CASE_INSENSITIVE);

    private NumberLiterals() {}

    /**
     * Reads a match of {@link #FORM}. It takes the sign too, since the least integers have no positive counterpart.
     *
     * @throws IllegalArgumentException with what was expected instead
     */
    static Number parse(String literal, boolean negative) {
        String plain = literal.replace("_", "").toLowerCase(Locale.ROOT);
        return APPROXIMATE.matcher(literal).matches() ? approximate(plain, negative) : exact(plain, negative);
    }

    private static Number approximate(String literal, boolean negative) {
        boolean single = literal.endsWith("f");
        double size = single ? Float.parseFloat(literal) : Double.parseDouble(literal);
        String significand = literal.split(literal.startsWith("0x") ? "p" : "[efd]", 2)[0];
        if (Double.isInfinite(size) || (size == 0 && !significand.matches("[0x.]*"))) {
            throw new IllegalArgumentException("a number in the range of " + (single ? "float" : "double"));
        }
        double value = negative ? -size : size;
        if (single) {
            return (float) value;
        }
        return value;
    }

    private static Number exact(String literal, boolean negative) {
        boolean wide = literal.endsWith("l");
        String digits = wide ? literal.substring(0, literal.length() - 1) : literal;
        int radix = digits.startsWith("0x") ? 16 : digits.startsWith("0b") ? 2 : digits.startsWith("0") ? 8 : 10;
        long value;
        boolean fitsInt;
        try {
            if (radix == 10) {
                value = Long.parseLong(negative ? "-" + digits : digits);
                fitsInt = value == (int) value;
            } else {
                // These forms spell out bits, the sign bit among them.
                long bits = Long.parseUnsignedLong(radix == 8 ? digits : digits.substring(2), radix);
                value = negative ? -bits : bits;
                fitsInt = bits >>> Integer.SIZE == 0;
            }
        } catch (NumberFormatException e) {
            String form = radix == 8 ? "an octal number (it starts with 0)" : "a number";
            throw new IllegalArgumentException(form + " in the range of long", e);
        }
        if (fitsInt && !wide) {
            return (int) value;
        }
        return value;
    }

    /** In each form, D stands for decimal digits and H for hexadecimal ones. */
    private static Pattern compile(String... forms) {
        String pattern = String.join("|", forms).replace("D", DIGITS).replace("H", HEX_DIGITS);
        return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE);
    }
}
