package dev.detent.store.jdbc.sql;

import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** What a driver's exception means, in any database. */
public final class SqlErrors {
    private static final int MAX_CAUSES = 16;

    /** The classes of SQLState for a wrong login, database or schema, and for a missing table or right. */
    private static final List<String> REFUSALS = List.of("28", "3D", "3F", "42");

    /** A wrong password and a locked account, to which Oracle gives no class of their own. */
    private static final List<String> ORACLE_REFUSALS = List.of("ORA-01017", "ORA-28000");

    private SqlErrors() {}

    /** Whether a key was taken, or a fence gave NULL. */
    public static boolean isConflict(SQLException failure) {
        return hasClass(failure, "23");
    }

    /** Whether a table is missing, or the user may not do this. */
    public static boolean isDenial(SQLException failure) {
        return hasClass(failure, "42");
    }

    static boolean isBrokenConnection(SQLException failure) {
        return hasClass(failure, "08");
    }

    /** Whether the database was reached, and will not have this engine. A container's pool wraps that answer. */
    static boolean isRefusal(SQLException failure) {
        return chain(failure)
                .anyMatch(cause -> cause instanceof SQLException answer
                        && (REFUSALS.stream().anyMatch(state -> hasClass(answer, state))
                                || ORACLE_REFUSALS.stream().anyMatch(String.valueOf(answer.getMessage())::startsWith)));
    }

    /** The exception itself, if it has no cause. */
    static Throwable rootOf(SQLException failure) {
        return chain(failure).reduce(failure, (outer, inner) -> inner);
    }

    private static Stream<Throwable> chain(SQLException failure) {
        return Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES);
    }

    private static boolean hasClass(SQLException failure, String stateClass) {
        return String.valueOf(failure.getSQLState()).startsWith(stateClass);
    }
}
