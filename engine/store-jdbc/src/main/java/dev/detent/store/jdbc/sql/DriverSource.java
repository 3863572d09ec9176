package dev.detent.store.jdbc.sql;

import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Connections by URL. */
final class DriverSource implements ConnectionSource {
    /** A driver registers itself for good, so each path is loaded once, and apart from this class. */
    private static final Map<String, ClassLoader> LOADERS = new ConcurrentHashMap<>();

    private final JdbcUrl url;
    private final Login login;
    private final Driver driver;
    private final Properties fixed = new Properties();

    DriverSource(Settings settings, Login login) throws IOException {
        this.login = login;
        url = new JdbcUrl(settings.get(Registry.JDBC_URL).reveal());
        driver = findDriver(settings.get(Registry.JDBC_DRIVER_PATH));
        for (Dialect dialect : Dialect.values()) {
            if (url.isFor(dialect)) {
                fixed.putAll(dialect.loginLimits(settings.get(Registry.JDBC_TIMEOUT)));
            }
        }
        fixed.putAll(url.properties());
    }

    private Driver findDriver(String path) throws IOException {
        try {
            // DriverManager looks for drivers once, and so misses those of an adapter that is deployed later.
            for (Driver found : ServiceLoader.load(Driver.class, loaderFor(path))) {
                if (found.acceptsURL(url.forDriver())) {
                    return found;
                }
            }
            return DriverManager.getDriver(url.forDriver());
        } catch (SQLException withTheUrl) {
            throw new IllegalArgumentException("No JDBC driver accepts " + Registry.JDBC_URL.name() + " (" + url
                    + "). Check its form, and name the driver's jar in " + Registry.JDBC_DRIVER_PATH.name());
        }
    }

    private static ClassLoader loaderFor(String path) throws IOException {
        if (path.isEmpty()) {
            return DriverSource.class.getClassLoader();
        }
        List<URL> jars = new ArrayList<>();
        for (String jar : path.split(Pattern.quote(File.pathSeparator), -1)) {
            if (!Files.isRegularFile(Path.of(jar))) {
                throw new IllegalArgumentException(
                        Registry.JDBC_DRIVER_PATH.name() + " names '" + jar + "', which is not a file");
            }
            jars.add(Path.of(jar).toUri().toURL());
        }
        return LOADERS.computeIfAbsent(
                path, unused -> new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()));
    }

    @Override
    public Connection connect() throws SQLException {
        Properties properties = new Properties();
        properties.putAll(fixed);
        if (!login.user().isEmpty()) {
            properties.put("user", login.user());
        }
        String password = login.password();
        if (!password.isEmpty()) {
            properties.put("password", password);
        }
        return driver.connect(url.forDriver(), properties);
    }

    @Override
    public String scrub(String message) {
        return login.scrub(url.scrub(message));
    }
}
