package dev.detent.store.jdbc.sql;

import dev.detent.wire.settings.Registry;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The names and definitions of one store's tables. In this package's SQL, {@code @} stands for the prefix.
 *
 * @param prefix starts each table's name, perhaps with a schema and a dot
 */
public record Tables(String prefix) {
    /** Goes up when an older engine could misread the tables. */
    public static final int FORMAT = 1;

    /** It goes into SQL unquoted. With it, a table's name stays within the 63 characters of PostgreSQL. */
    private static final Pattern PREFIX = Pattern.compile("([A-Za-z]\\w{0,62}\\.)?[A-Za-z]\\w{0,39}");

    public Tables {
        if (!PREFIX.matcher(prefix).matches()) {
            throw new IllegalArgumentException(Registry.JDBC_TABLE_PREFIX.name()
                    + " must be a letter and up to 39 more letters, digits or underscores, after an optional schema"
                    + " and a dot, as in mq.detent_");
        }
    }

    /** A script that makes the tables. */
    public String ddl(Dialect dialect) {
        return String.join(";\n\n", definitions(dialect).values()) + ";";
    }

    /** Each table's name, and what makes it. */
    public Map<String, String> definitions(Dialect dialect) {
        Map<String, String> definitions = new LinkedHashMap<>();
        definitions.put(prefix + "log", dialect.define(prefix + "log", """
                pos {long} NOT NULL,
                next_pos {long} NOT NULL,
                epoch {long} NOT NULL,
                crc {long} NOT NULL,
                payload_bytes {long} NOT NULL,
                payload {bytes},
                PRIMARY KEY (pos)"""));
        definitions.put(prefix + "checkpoint", dialect.define(prefix + "checkpoint", """
                serial_no {long} NOT NULL,
                pos {long} NOT NULL,
                next_pos {long} NOT NULL,
                epoch {long} NOT NULL,
                crc {long} NOT NULL,
                payload {bytes},
                PRIMARY KEY (serial_no, pos)"""));
        definitions.put(prefix + "members", dialect.define(prefix + "members", """
                id {text}(36) NOT NULL,
                address {text}(300),
                voucher {text}(64),
                beats {long} NOT NULL,
                lag_bytes {long} NOT NULL,
                max_format {long} NOT NULL,
                PRIMARY KEY (id)"""));
        definitions.put(prefix + "store", dialect.define(prefix + "store", """
                id {long} NOT NULL,
                format_version {long} NOT NULL,
                store_id {text}(36) NOT NULL,
                published {long} NOT NULL,
                epoch {long} NOT NULL,
                owner_id {text}(36),
                renewals {long} NOT NULL,
                reached_pos {long} NOT NULL,
                checkpoint_no {long} NOT NULL,
                checkpoint_pos {long} NOT NULL,
                checkpoint_end {long} NOT NULL,
                lost_commits {long} NOT NULL,
                PRIMARY KEY (id)"""));
        return definitions;
    }

    public String expand(String sql) {
        return sql.replace("@", prefix);
    }

    @Override
    public String toString() {
        return "the tables " + prefix + "*";
    }
}
