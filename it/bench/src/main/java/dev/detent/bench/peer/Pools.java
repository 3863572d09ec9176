package dev.detent.bench.peer;

import com.zaxxer.hikari.HikariDataSource;
import javax.sql.DataSource;

/** The peers' connections to their database. */
final class Pools {
    /** One for each of 32 sessions, and some for the broker's own work. */
    private static final int SIZE = 40;

    private Pools() {}

    static DataSource of(String url) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setMaximumPoolSize(SIZE);
        pool.addDataSourceProperty("reWriteBatchedInserts", "true");
        return pool;
    }
}
