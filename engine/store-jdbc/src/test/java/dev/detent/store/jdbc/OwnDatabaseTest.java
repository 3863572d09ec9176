package dev.detent.store.jdbc;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The contract on a database that the user names, by the engine's own settings as system properties. */
@EnabledIfSystemProperty(named = "store.jdbc.url", matches = ".+", disabledReason = "See docs/jdbc.md")
class OwnDatabaseTest extends DatabaseContract {
    @Override
    Map<String, String> database() {
        Map<String, String> settings = new HashMap<>();
        for (String name : System.getProperties().stringPropertyNames()) {
            // Each test drops its tables, so it must have a prefix of its own.
            if (name.startsWith("store.jdbc.") && !name.equals("store.jdbc.table-prefix")) {
                settings.put(name, System.getProperty(name));
            }
        }
        return settings;
    }
}
