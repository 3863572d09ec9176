package dev.detent.store.jdbc.sql;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** A kind of database, and how its SQL, errors and driver differ from the others'. */
public enum Dialect {
    POSTGRESQL("BIGINT", "VARCHAR", "BYTEA"),
    MARIADB("BIGINT", "VARCHAR", "MEDIUMBLOB"),
    H2("BIGINT", "VARCHAR", "BLOB"),
    DB2("BIGINT", "VARCHAR", "BLOB(1M) LOGGED"),
    ORACLE("NUMBER(19)", "VARCHAR2", "BLOB");

    private final String longType;
    private final String textType;
    private final String bytesType;

    Dialect(String longType, String textType, String bytesType) {
        this.longType = longType;
        this.textType = textType;
        this.bytesType = bytesType;
    }

    /** As on the command line, and in a JDBC URL. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static Dialect ofProduct(String product) throws IOException {
        for (Dialect dialect : values()) {
            if (product.toUpperCase(Locale.ROOT).startsWith(dialect.name())) {
                return dialect;
            }
        }
        throw new IOException("The database is " + product + ", but Detent knows how to make commits durable only in "
                + Arrays.toString(values()));
    }

    String define(String table, String columns) {
        String typed =
                columns.replace("{long}", longType).replace("{text}", textType).replace("{bytes}", bytesType);
        String plain = "CREATE TABLE " + table + " (\n" + typed.indent(2) + ")";
        boolean hasPayload = columns.contains("{bytes}");
        return switch (this) {
            // A payload stays in its row while that fits a page. Uncompressed, a part of it can be read alone.
            case POSTGRESQL ->
                hasPayload
                        ? plain + " WITH (toast_tuple_target = 8160);\nALTER TABLE " + table
                                + " ALTER COLUMN payload SET STORAGE EXTERNAL"
                        : plain;
            case MARIADB -> plain + " ENGINE = InnoDB";
            case ORACLE -> hasPayload ? plain + " LOB (payload) STORE AS (ENABLE STORAGE IN ROW CACHE)" : plain;
            case H2, DB2 -> plain;
        };
    }

    /** Whether the driver reads a part of a BLOB without the rest. For the others, SQL must cut it out. */
    public boolean hasLocators() {
        return this != POSTGRESQL && this != MARIADB;
    }

    /** Whether a statement failed for lack of space or quota. */
    boolean isFull(SQLException failure) {
        return switch (this) {
            case POSTGRESQL -> "53100".equals(failure.getSQLState());
            case MARIADB -> Set.of(1021, 1114).contains(failure.getErrorCode());
            case DB2 -> "57011".equals(failure.getSQLState());
            case ORACLE -> Set.of(1536, 1653, 1654, 1691).contains(failure.getErrorCode());
            case H2 -> false;
        };
    }

    /** The driver's properties that end a login which gets no answer. */
    Map<String, String> loginLimits(Duration timeout) {
        String millis = Long.toString(timeout.toMillis());
        String seconds = Long.toString(timeout.plusMillis(999).toSeconds());
        return switch (this) {
            case POSTGRESQL -> Map.of("connectTimeout", seconds, "socketTimeout", seconds);
            case MARIADB -> Map.of("connectTimeout", millis);
            case H2 -> Map.of("NETWORK_TIMEOUT", millis);
            case DB2 -> Map.of("loginTimeout", seconds);
            case ORACLE -> Map.of("oracle.net.CONNECT_TIMEOUT", millis, "oracle.jdbc.ReadTimeout", millis);
        };
    }
}
