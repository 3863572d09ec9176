package dev.detent.store.jdbc.sql;

import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Setting;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;

/** How long work on the database is tried again. */
public interface RetryPolicy {
    /** For a standby, which holds nobody up. */
    RetryPolicy ENDLESS = (failure, waited) -> Optional.empty();

    /** For work that may be left undone. */
    RetryPolicy NONE = (failure, waited) -> Optional.of("The database cannot be used");

    /** Why to stop trying, if it is time to. */
    Optional<String> reasonToStop(SQLException failure, Duration waited);

    /** Counts from now. A wrong login, database or schema is not waited for: trying on could lock the account. */
    static RetryPolicy atStart(Options options) {
        long start = System.nanoTime();
        return (failure, waited) -> SqlErrors.isRefusal(failure)
                ? Optional.of("The database refuses this engine")
                : after(Duration.ofNanos(System.nanoTime() - start), options.initialWait(), Registry.JDBC_INITIAL_WAIT);
    }

    /** Another engine would find the database just as full, so that is no reason to fail over. */
    static RetryPolicy ofOwner(Database database) {
        Options options = database.options();
        return (failure, waited) -> options.failsOver() && !database.isFull(failure)
                ? Optional.of("The database is lost, and " + Registry.JDBC_FAILOVER.name() + " is true")
                : after(waited, options.retryDuration(), Registry.JDBC_RETRY_DURATION);
    }

    private static Optional<String> after(Duration waited, Duration limit, Setting<Duration> setting) {
        return waited.compareTo(limit) < 0
                ? Optional.empty()
                : Optional.of(
                        "The database could not be used for " + limit.toMillis() + " ms (" + setting.name() + ")");
    }
}
