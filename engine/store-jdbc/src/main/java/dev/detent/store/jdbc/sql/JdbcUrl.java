package dev.detent.store.jdbc.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Secret;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A JDBC URL, which may hold passwords. */
final class JdbcUrl {
    private static final Pattern SCHEME = Pattern.compile("jdbc:[\\w-]{1,30}:");
    private static final Pattern LOGIN_BEFORE_HOST = Pattern.compile("(?s)jdbc:(postgresql|mariadb):[^?]*?//[^?=]*@.*");
    private static final Pattern POSTGRES_PASSWORD = Pattern.compile("(?<=[?&])((?:ssl)?password)=([^&]*)&?");

    /** An option's value, or Oracle's {@code user/password@}. */
    private static final Pattern SECRET =
            Pattern.compile("(?i)(?:password|pwd|secret|token)\\w*=([^&;)]+)|:\\w+/([^/@][^@]*)@");

    private final String scheme;
    private final String forDriver;
    private final Map<String, String> properties = new HashMap<>();
    private final List<String> secrets = new ArrayList<>();

    JdbcUrl(String text) {
        Matcher start = SCHEME.matcher(text);
        if (!start.lookingAt()) {
            throw wrong("must start as in jdbc:postgresql://host:5432/database");
        }
        if (LOGIN_BEFORE_HOST.matcher(text).matches()) {
            throw wrong("cannot have a login before its host. Set " + Registry.JDBC_USER.name() + " and "
                    + Registry.JDBC_PASSWORD.name());
        }
        scheme = start.group();
        // PostgreSQL's driver logs the whole of a URL that it cannot parse.
        forDriver = isFor(Dialect.POSTGRESQL)
                ? POSTGRES_PASSWORD.matcher(text).replaceAll(found -> lift(found.group(1), found.group(2)))
                : text;
        secrets.add(text);
        SECRET.matcher(text).results().forEach(found -> secrets.add(found.group(found.group(1) == null ? 2 : 1)));
    }

    private String lift(String name, String encoded) {
        try {
            properties.put(name, URLDecoder.decode(encoded, UTF_8));
            return "";
        } catch (IllegalArgumentException withThePassword) {
            throw wrong("has a " + name + " that is not URL-encoded");
        }
    }

    private static IllegalArgumentException wrong(String problem) {
        return new IllegalArgumentException(Registry.JDBC_URL.name() + " " + problem);
    }

    boolean isFor(Dialect dialect) {
        return scheme.equals("jdbc:" + dialect + ":");
    }

    String forDriver() {
        return forDriver;
    }

    /** What {@link #forDriver} leaves out. */
    Map<String, String> properties() {
        return properties;
    }

    String scrub(String message) {
        String clean = message;
        for (String secret : secrets) {
            clean = clean.replace(secret, Secret.MASK);
        }
        return clean;
    }

    @Override
    public String toString() {
        return scheme + "...";
    }
}
