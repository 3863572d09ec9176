package dev.detent.runtime.login;

import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Secret;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.naming.InvalidNameException;
import javax.naming.ldap.LdapName;
import org.jspecify.annotations.Nullable;

/** The options of {@link LdapLoginModule}, checked. */
record LdapOptions(
        String urls,
        String trust,
        Duration timeout,
        String bindDn,
        Secret bindPassword,
        Search users,
        @Nullable Search groups) {

    private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");

    record Search(LdapName base, String filter, String nameAttribute) {}

    /** Fails with an {@link IllegalArgumentException} that names the option. */
    static LdapOptions of(Map<String, ?> given) {
        Map<String, Object> left = new HashMap<>(given);
        String urls = take(left, "url", "");
        String trust = take(left, "trust", "");
        checkUrls(urls, take(left, "plainText", "false").equals("true"), !trust.isEmpty());
        LdapOptions options = new LdapOptions(
                urls,
                trust,
                timeIn(take(left, "timeout", "3s")),
                take(left, "bindDn", ""),
                secretIn(left),
                searchFor(left, "user", "(uid={0})", "uid"),
                left.containsKey("groupBase") ? searchFor(left, "group", "(member={0})", "cn") : null);
        if (!left.isEmpty()) {
            throw fault("has no use for " + String.join(" or ", new TreeSet<>(left.keySet())));
        }
        if (options.bindDn.isEmpty() != options.bindPassword.equals(new Secret.Plain(""))) {
            throw fault("needs both of bindDn and bindPassword, or neither");
        }
        return options;
    }

    private static void checkUrls(String urls, boolean allowsPlainText, boolean hasTrust) {
        for (String url : List.of(urls.split("\\s+"))) {
            if (!url.matches("ldaps?://(\\[[\\w:.]+]|[A-Za-z0-9.-]+)(:\\d{1,5})?/?")) {
                throw fault("needs url=\"ldaps://HOST:PORT\", or several with blanks between");
            }
            if (url.startsWith("ldap:")
                    && (hasTrust
                            || !(allowsPlainText
                                    || LOOPBACK.contains(
                                            String.valueOf(URI.create(url).getHost()))))) {
                throw fault("would send passwords to " + url
                        + " unencrypted. Use ldaps://, or else plainText=\"true\" and no trust");
            }
        }
    }

    private static Search searchFor(Map<String, Object> left, String what, String usualFilter, String usualName) {
        String base = take(left, what + "Base", "");
        String filter = take(left, what + "Filter", usualFilter);
        if (!filter.contains("{0}") && !(what.equals("group") && filter.contains("{1}"))) {
            throw fault("needs {0} in " + what + "Filter, to stand for the user");
        }
        try {
            if (!base.isEmpty()) {
                return new Search(new LdapName(base), filter, take(left, what + "NameAttribute", usualName));
            }
        } catch (InvalidNameException e) {
            // It gets the same advice as a missing one.
        }
        throw fault("needs a distinguished name as " + what + "Base");
    }

    private static Secret secretIn(Map<String, Object> left) {
        for (var ending : Secret.KEY_ENDINGS.entrySet()) {
            String value = take(left, "bindPassword" + ending.getKey(), "");
            if (!value.isEmpty()) {
                return ending.getValue().apply(value);
            }
        }
        return new Secret.Plain("");
    }

    private static Duration timeIn(String text) {
        try {
            return Registry.JAAS_TIMEOUT.type().parser().apply(text);
        } catch (IllegalArgumentException | ArithmeticException e) {
            throw fault("needs as its timeout " + Registry.JAAS_TIMEOUT.type().form());
        }
    }

    private static String take(Map<String, Object> left, String option, String usual) {
        Object value = left.remove(option);
        return value == null ? usual : value.toString();
    }

    private static IllegalArgumentException fault(String text) {
        return new IllegalArgumentException("The LDAP login module " + text);
    }
}
