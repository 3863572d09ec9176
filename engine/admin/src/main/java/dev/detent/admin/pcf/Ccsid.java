package dev.detent.admin.pcf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Locale;

/** IBM's numbers for character sets. */
final class Ccsid {
    private static final int UTF_8_NUMBER = 1208;

    private Ccsid() {}

    /** Takes a number, or one of Java's names, as {@code JMS_IBM_Character_Set} may hold either. */
    static Charset charset(String ccsid) {
        Charset charset;
        try {
            charset = ccsid.matches("\\d+") ? numbered(Integer.parseInt(ccsid)) : Charset.forName(ccsid);
        } catch (IllegalArgumentException unknown) {
            throw new Failure(Reason.CCSID_ERROR, "This Java runtime does not know the character set " + ccsid);
        }
        // A zero byte ends a PCF string, and wide characters hold such bytes.
        if (!charset.canEncode() || " ".getBytes(charset).length != 1) {
            throw new Failure(Reason.CCSID_ERROR, "PCF strings cannot be in " + charset);
        }
        return charset;
    }

    private static Charset numbered(int ccsid) {
        return ccsid == UTF_8_NUMBER ? UTF_8 : Charset.forName(String.format(Locale.ROOT, "cp%03d", ccsid));
    }
}
