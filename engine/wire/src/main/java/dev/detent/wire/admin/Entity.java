package dev.detent.wire.admin;

import dev.detent.wire.Names;
import dev.detent.wire.Refusal;
import java.util.Map;
import javax.security.auth.x500.X500Principal;

/** Someone to whom rights are granted. */
public record Entity(Kind kind, String name) {
    /** The JDK would show these as numbers, with their values in hex. */
    private static final Map<String, String> LABELS =
            Map.of("1.2.840.113549.1.9.1", "EMAILADDRESS", "2.5.4.5", "SERIALNUMBER", "2.5.4.12", "T");

    /** Named as the keywords of MQSC. Constants are stored by ordinal, so new ones go last. */
    public enum Kind {
        PRINCIPAL,
        GROUP,
        SUBJECT
    }

    /** Checks a name that an administrator gave. */
    public static Entity of(Kind kind, String name) {
        Names.check(name, "name in " + kind, Refusal.Code.INVALID_REQUEST);
        return kind == Kind.SUBJECT ? subject(name) : new Entity(kind, name);
    }

    /** A certificate's subject, in the form of RFC 2253. */
    public static Entity subject(String name) {
        try {
            return new Entity(Kind.SUBJECT, new X500Principal(name).getName(X500Principal.RFC2253, LABELS));
        } catch (IllegalArgumentException e) {
            throw new Refusal(
                    Refusal.Code.INVALID_REQUEST, "A SUBJECT is an X.500 name, such as CN=orders,O=Bank, not " + name);
        }
    }

    /** Equal for two entities that are the same. X.500 names are compared without regard to case or spacing. */
    public Entity canonical() {
        return kind == Kind.SUBJECT ? new Entity(kind, new X500Principal(name).getName(X500Principal.CANONICAL)) : this;
    }

    /** As MQSC names it. */
    @Override
    public String toString() {
        return kind + "(" + Names.quoted(name) + ")";
    }
}
