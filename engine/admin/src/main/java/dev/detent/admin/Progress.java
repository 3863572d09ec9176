package dev.detent.admin;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Tells on standard error how far a command has come. A quick job shows nothing. */
public final class Progress implements AutoCloseable {
    /** Stands for a total that is not known. */
    public static final long UNKNOWN = 0;

    private static final long TICK_MILLIS = 200;

    /** A line that wraps cannot be redrawn. */
    private static final int MAX_WIDTH = 79;

    /** There is one standard error, so one lock guards all that is shown on it. */
    private static final Object SCREEN = new Object();

    private static @Nullable Progress drawn;

    enum Style {
        /** One line, redrawn in place and erased at the end. */
        LIVE(1, 0),
        /** A line now and then, for a log. */
        PLAIN(5, 10),
        /** The same, and a line at the end of each stage, however short. */
        ALWAYS(5, 10),
        OFF(0, 0);

        private final long delay;
        private final long interval;

        Style(int delaySeconds, int intervalSeconds) {
            delay = Duration.ofSeconds(delaySeconds).toNanos();
            interval = Duration.ofSeconds(intervalSeconds).toNanos();
        }

        static Style of(@Nullable String wish, boolean terminal) {
            return switch (wish == null ? "" : wish) {
                case "" -> terminal ? LIVE : PLAIN;
                case "always" -> ALWAYS;
                case "off" -> OFF;
                default -> throw new IllegalArgumentException("DETENT_PROGRESS must be always or off, not " + wish);
            };
        }
    }

    private final PrintStream err;
    private final LongSupplier nanoTime;
    private final long startedAt;
    private @Nullable ScheduledExecutorService ticker;
    private Style style;
    private long dueAfter;
    private int drawnWidth;

    private String stage = "";
    private String unit = "";
    private long total;
    private long done;

    Progress(Style style, PrintStream err, LongSupplier nanoTime) {
        this.style = style;
        this.err = err;
        this.nanoTime = nanoTime;
        startedAt = nanoTime.getAsLong();
        dueAfter = style.delay;
    }

    /** Shows each stage until it is closed. Java cannot tell whether standard error is a terminal; the launcher does. */
    public static Progress shown() {
        Style style = Style.of(System.getenv("DETENT_PROGRESS"), Boolean.getBoolean("detent.terminal.errors"));
        Progress progress = new Progress(style, System.err, System::nanoTime);
        progress.startTicking();
        return progress;
    }

    public static Progress hidden() {
        return new Progress(Style.OFF, System.err, System::nanoTime);
    }

    /** Runs something that prints, with the live line out of its way. */
    public static void aside(Runnable printing) {
        synchronized (SCREEN) {
            if (drawn != null) {
                drawn.erase();
            }
            printing.run();
        }
    }

    /** Begins a stage that has nothing to count. */
    public void stage(String name) {
        stage(name, UNKNOWN, "");
    }

    /** Begins a stage, whose name must be fit to print. The total may be an estimate: it is no longer shown once it has been passed. */
    public void stage(String name, long total, String unit) {
        synchronized (SCREEN) {
            endStage();
            this.stage = name;
            this.total = total;
            this.unit = unit;
            done = 0;
        }
    }

    public void advance(long steps) {
        synchronized (SCREEN) {
            done += steps;
        }
    }

    @Override
    public void close() {
        synchronized (SCREEN) {
            endStage();
            erase();
            style = Style.OFF;
        }
        if (ticker != null) {
            ticker.shutdown();
        }
    }

    void tick() {
        synchronized (SCREEN) {
            if (style == Style.OFF || stage.isEmpty() || elapsed() < dueAfter) {
                return;
            }
            dueAfter = elapsed() + style.interval;
            if (style == Style.LIVE) {
                draw(line());
            } else {
                err.println(line());
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It ends with its executor.
    private void startTicking() {
        ticker = Executors.newSingleThreadScheduledExecutor(task -> {
            Thread thread = new Thread(task, "detent-progress");
            thread.setDaemon(true);
            return thread;
        });
        ticker.scheduleWithFixedDelay(this::tick, TICK_MILLIS, TICK_MILLIS, MILLISECONDS);
    }

    private void endStage() {
        if (style == Style.ALWAYS && !stage.isEmpty()) {
            err.println(line());
        }
    }

    private void draw(String line) {
        String shown = line.substring(0, Math.min(line.length(), MAX_WIDTH));
        err.print(shown + " ".repeat(Math.max(0, drawnWidth - shown.length())) + "\r");
        err.flush();
        drawnWidth = shown.length();
        drawn = shown.isEmpty() ? null : this;
    }

    private void erase() {
        if (drawnWidth > 0) {
            draw("");
        }
    }

    private String line() {
        Duration time = Duration.ofNanos(elapsed());
        return String.format(Locale.ROOT, "[%d:%02d] %s%s", time.toMinutes(), time.toSecondsPart(), stage, count());
    }

    private String count() {
        if (unit.isEmpty()) {
            return "";
        }
        return total == UNKNOWN || done > total
                ? String.format(Locale.ROOT, ": %,d %s", done, unit)
                : String.format(Locale.ROOT, ": %,d of %,d %s (%d%%)", done, total, unit, done * 100 / total);
    }

    private long elapsed() {
        return nanoTime.getAsLong() - startedAt;
    }
}
