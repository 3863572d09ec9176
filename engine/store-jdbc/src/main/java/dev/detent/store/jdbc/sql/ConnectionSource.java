package dev.detent.store.jdbc.sql;

import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;

/** Where connections come from. */
public interface ConnectionSource {
    /**
     * May block for ever.
     *
     * @throws IOException if trying again cannot help
     */
    Connection connect() throws SQLException, IOException;

    /** Takes the secrets out of what a driver said. */
    String scrub(String message);

    static ConnectionSource of(Settings settings) throws IOException {
        boolean hasUrl = !settings.get(Registry.JDBC_URL).reveal().isEmpty();
        boolean hasName = !settings.get(Registry.JDBC_DATA_SOURCE).isEmpty();
        if (hasUrl == hasName) {
            throw new IllegalArgumentException("store=jdbc needs either " + Registry.JDBC_URL.name() + " or "
                    + Registry.JDBC_DATA_SOURCE.name() + (hasUrl ? ", but not both" : ""));
        }
        Login login = new Login(settings.get(Registry.JDBC_USER), settings.get(Registry.JDBC_PASSWORD));
        return hasUrl
                ? new DriverSource(settings, login)
                : new JndiSource(settings.get(Registry.JDBC_DATA_SOURCE), login);
    }
}
