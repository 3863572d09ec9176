package dev.detent.wire;

import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/**
 * A log whose lines of INFO and above each have a stable code, which docs/troubleshooting.md explains. It is a
 * {@link System.Logger} itself, for the levels below, and so that backends name its caller as a record's source.
 */
public final class Logbook implements System.Logger {
    private final System.Logger log;

    private Logbook(System.Logger log) {
        this.log = log;
    }

    public static Logbook of(Class<?> source) {
        return new Logbook(System.getLogger(source.getName()));
    }

    /** The code's last letter is the level: I, W or E. The text stays on one line, whoever chose its words. */
    public void write(String code, String text) {
        write(code, text, null);
    }

    public void write(String code, String text, @Nullable Throwable cause) {
        Level level = switch (code.charAt(code.length() - 1)) {
            case 'I' -> Level.INFO;
            case 'W' -> Level.WARNING;
            default -> Level.ERROR;
        };
        String line = code + " " + Printable.line(text);
        RecentLines.add(cause == null ? line : line + ": " + Printable.line(Printable.causes(cause)));
        log.log(level, line, cause);
    }

    @Override
    public String getName() {
        return log.getName();
    }

    @Override
    public boolean isLoggable(Level level) {
        return log.isLoggable(level);
    }

    @Override
    public void log(Level level, @Nullable ResourceBundle bundle, String text, @Nullable Throwable cause) {
        log.log(level, bundle, text, cause);
    }

    @Override
    public void log(Level level, @Nullable ResourceBundle bundle, String format, Object @Nullable ... values) {
        log.log(level, bundle, format, values);
    }
}
