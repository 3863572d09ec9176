package dev.detent.logging;

import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.util.function.Supplier;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.Logger;
import java.util.logging.MemoryHandler;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/**
 * Leads {@link System.Logger} to SLF4J. The way goes through the JDK's logging, which drops what is below the level,
 * so a command that logs nothing never starts the backend.
 */
public final class Logging {
    static final String OWN_FILE = "logback.configurationFile";

    private static final int MOST_HELD = 1000;

    /** Held, since the JDK forgets the level of a logger that nothing holds. */
    private static @Nullable Logger product;

    private static Level level = Level.INFO;
    private static volatile boolean json;
    private static volatile @Nullable Backend backend;

    private Logging() {}

    /** Must come before anything logs. */
    public static void install() {
        System.getProperties().putIfAbsent("java.util.logging.manager", LastingManager.class.getName());
        SLF4JBridgeHandler.removeHandlersForRootLogger();
        SLF4JBridgeHandler.install();
        if (hasOwnFile()) {
            LoggerFactory.getILoggerFactory(); // Its levels must reach the JDK before that drops anything.
        }
    }

    /** Keeps an embedded engine's routine records out of a command's output. */
    public static void showWarningsOnly() {
        show(Level.WARNING);
    }

    /** Loads settings, and follows them. What the loading itself logs waits until they are known. */
    public static Settings follow(Supplier<Settings> loading) {
        Logger source = Logger.getLogger(Settings.class.getName());
        Handler bridge = new SLF4JBridgeHandler();
        MemoryHandler held = new MemoryHandler(bridge, MOST_HELD, Level.OFF);
        source.setUseParentHandlers(false);
        source.addHandler(held);
        try {
            Settings settings = loading.get();
            json = settings.get(Registry.LOG_FORMAT).equals("json");
            show(
                    switch (settings.get(Registry.LOG_LEVEL)) {
                        case "error" -> Level.SEVERE;
                        case "warning" -> Level.WARNING;
                        case "debug" -> Level.FINE;
                        default -> Level.INFO;
                    });
            return settings;
        } finally {
            source.removeHandler(held);
            source.setUseParentHandlers(true);
            held.push();
        }
    }

    /** Waits until what has been logged is written, but not for long if standard error is blocked. */
    public static void flush() {
        Backend running = backend;
        if (running != null) {
            running.flush();
        }
    }

    /** Writes all that is left, before the process ends. */
    public static void finish() {
        Backend running = backend;
        if (running != null) {
            running.finish();
        }
    }

    static boolean isJson() {
        return json;
    }

    static boolean hasOwnFile() {
        return System.getProperty(OWN_FILE) != null;
    }

    static synchronized void started(Backend started) {
        backend = started;
        show(level);
    }

    /** Libraries stay at INFO, since a database driver's details can hold messages and passwords. */
    private static synchronized void show(Level least) {
        if (hasOwnFile()) {
            return;
        }
        level = least;
        Level others = least.intValue() < Level.INFO.intValue() ? Level.INFO : least;
        product = Logger.getLogger("dev.detent");
        product.setLevel(least);
        Logger.getLogger("").setLevel(others);
        Backend running = backend;
        if (running != null) {
            running.show(Logger.getLogger(""), product);
        }
    }

    /** The standard manager drops its handlers when a signal arrives, which is when a stopping engine has news. */
    public static final class LastingManager extends LogManager {
        @Override
        public void reset() {}
    }
}
