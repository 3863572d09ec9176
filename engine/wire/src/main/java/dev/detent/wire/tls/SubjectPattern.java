package dev.detent.wire.tls;

import dev.detent.wire.Refusal;
import java.util.List;
import java.util.Locale;
import javax.naming.InvalidNameException;
import javax.naming.ldap.LdapName;
import javax.naming.ldap.Rdn;

/**
 * A channel's {@code SSLPEER}. A subject must have each of its parts, in any order and case, and may have more. A value
 * may start or end with {@code *}.
 */
public record SubjectPattern(List<Rdn> parts) {
    /** Reads it, or refuses it. Blank matches all. */
    public static SubjectPattern of(String text) {
        try {
            List<Rdn> parts = new LdapName(text.strip()).getRdns();
            if (parts.stream().allMatch(part -> part.size() == 1)) {
                return new SubjectPattern(parts);
            }
            throw new InvalidNameException("it has a +");
        } catch (InvalidNameException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new Refusal(
                    Refusal.Code.INVALID_REQUEST, "SSLPEER must be a distinguished name, such as 'CN=mq*,O=Bank'");
        }
    }

    public boolean matches(String subject) {
        try {
            List<Rdn> shown = new LdapName(subject).getRdns();
            return parts.stream().allMatch(wanted -> shown.stream().anyMatch(part -> matches(wanted, part)));
        } catch (InvalidNameException e) {
            return false;
        }
    }

    private static boolean matches(Rdn wanted, Rdn part) {
        if (!wanted.getType().equalsIgnoreCase(part.getType())) {
            return false;
        }
        String pattern = valueOf(wanted);
        String value = valueOf(part);
        String core = pattern.replaceAll("^\\*|\\*$", "");
        if (pattern.startsWith("*")) {
            return pattern.endsWith("*") ? value.contains(core) : value.endsWith(core);
        }
        return pattern.endsWith("*") ? value.startsWith(core) : value.equals(core);
    }

    private static String valueOf(Rdn part) {
        return Rdn.escapeValue(part.getValue()).toLowerCase(Locale.ROOT);
    }
}
