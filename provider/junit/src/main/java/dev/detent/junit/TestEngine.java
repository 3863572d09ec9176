package dev.detent.junit;

import dev.detent.admin.mqsc.Session;
import dev.detent.admin.mqsc.syntax.ScriptLines;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.runtime.embedded.EmbeddedEngineProvider;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.EmbeddedEngines;
import dev.detent.wire.Transport;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A real engine for a test. Its journal is on the heap, it has no port, and its clock can be put forward. Its clients
 * behave as they do towards a remote engine: when they lose it, they reconnect.
 */
public final class TestEngine implements AutoCloseable {
    private static final AtomicLong STARTED = new AtomicLong();
    private static final Duration FAREWELL = Duration.ofSeconds(5);

    /** A count of nanoseconds overflows after 292 years. */
    private static final Duration MOST_SKIPPED = Duration.ofDays(36_525);

    /** No heartbeat may end a connection because the clock leapt, or a debugger paused. Small segments start sooner. */
    private static final Settings FOR_TESTS = Settings.of(
            Map.of(Registry.HEARTBEAT_INTERVAL.name(), "0", Registry.SEGMENT_SIZE.name(), "256KiB"), "detent-junit");

    private final String location = EmbeddedEngines.LENT + STARTED.incrementAndGet();
    private final LeapingClock clock = new LeapingClock();
    private final Settings settings;
    private final DetentConnectionFactory factory;
    private final Runnable endLoan;
    private HeapDisk disk = new HeapDisk();
    private volatile @Nullable EngineRun run;
    private boolean closed;

    private TestEngine(Settings given) {
        settings = given.over(FOR_TESTS).complete(null);
        if (Registry.sharesStore(settings)) {
            throw new IllegalArgumentException("A test's engine keeps its store on the heap, but the setting "
                    + settings.originOf(Registry.STORE) + " asks for another. Set store=file for it.");
        }
        factory = DetentConnectionFactory.of(given);
        factory.setUrl(url());
        restart();
        endLoan = EmbeddedEngineProvider.lend(location, new Loan());
    }

    /** Starts an empty engine. Where {@link DetentTest} does that, it also closes it. */
    public static TestEngine start() {
        return start(Map.of());
    }

    /** The same, with settings for the engine and its {@link #factory}. */
    public static TestEngine start(Map<String, String> settings) {
        return new TestEngine(Settings.of(settings, "the test"));
    }

    /** Its connections are closed with the engine. */
    public DetentConnectionFactory factory() {
        return factory;
    }

    /** The URL by which any factory in this JVM reaches the engine. */
    public String url() {
        return "detent:embedded:" + location;
    }

    /** The engine's wall clock, for an application that must see the same leaps. */
    public Clock clock() {
        return clock.inUtc();
    }

    /**
     * Puts the engine's clock forward, and returns when all that this makes due has been done: messages expired or
     * released, redelivery pauses and transaction timeouts ended. While the engine is down, it lengthens the downtime.
     */
    public synchronized void advance(Duration time) {
        if (time.isNegative() || time.compareTo(MOST_SKIPPED.minusNanos(clock.skippedNanos())) > 0) {
            throw new IllegalArgumentException("The clock only moves forward, by 100 years in all, and not by " + time);
        }
        EngineRun running = run;
        if (running == null) {
            clock.leap(time);
        } else {
            unchecked(() -> running.leap(time));
        }
    }

    /** Cuts every connection without a word, as a network does. The engine goes on, and the clients reconnect. */
    public synchronized void disconnect() {
        running().cutConnections();
    }

    /** Kills the engine as {@code kill -9} does. It stays down until {@link #restart}. */
    public synchronized void crash() {
        EngineRun dying = running();
        run = null;
        disk = dying.crash();
    }

    /** Starts the engine again, and recovers its journal. If it is running, it is first stopped cleanly. */
    public synchronized void restart() {
        if (closed) {
            throw new IllegalStateException("The test's engine is closed");
        }
        stop();
        unchecked(() -> run = new EngineRun(disk, settings, clock));
    }

    /** The number of messages on a queue, as {@code CURDEPTH} gives it. A queue that was never used has none. */
    public long depth(String queue) {
        try {
            return administrator().execute(AdminCommand.display(AdminCommand.Subject.QUEUE, queue)).stream()
                    .mapToLong(row -> Long.parseLong(row.getOrDefault("CURDEPTH", "0")))
                    .sum();
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    /**
     * Runs an MQSC script, and returns its output.
     *
     * @throws IllegalArgumentException with that output, if a command fails
     */
    public String mqsc(String script) {
        StringJoiner output = new StringJoiner("\n");
        Session session = new Session(administrator(), output::add, true);
        unchecked(() -> {
            ByteArrayInputStream bytes = new ByteArrayInputStream(script.getBytes(StandardCharsets.UTF_8));
            if (!session.run(ScriptLines.of(bytes, StandardCharsets.UTF_8))) {
                throw new IllegalArgumentException("An MQSC command failed:\n" + output);
            }
        });
        return output.toString();
    }

    /** Runs any administrative command. */
    public Administrator administrator() {
        return commands -> running().engine().administrator().exchange(commands);
    }

    /** Closes the connections of {@link #factory}, and stops the engine. All that it stored is gone. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        endLoan.run();
        try {
            factory.dialer().shutDown(run == null ? Duration.ZERO : FAREWELL).join();
        } catch (JMSException badSettings) {
            // Then it has made no connection either.
        } finally {
            stop();
            disk = new HeapDisk(); // A factory that the test still holds must not hold the journal.
        }
    }

    private void stop() {
        EngineRun stopping = run;
        run = null;
        if (stopping != null) {
            stopping.close();
        }
    }

    private EngineRun running() {
        EngineRun running = run;
        if (running == null) {
            throw new IllegalStateException("The test's engine is down");
        }
        return running;
    }

    private interface Action {
        void run() throws IOException;
    }

    private static void unchecked(Action action) {
        try {
            action.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private final class Loan implements EmbeddedEngines.Lease {
        @Override
        public Transport connect() throws IOException {
            EngineRun running = run;
            if (running == null) {
                throw new ConnectException("The test's engine is down");
            }
            return running.connect();
        }

        @Override
        public boolean isReplaceable() {
            return true;
        }

        @Override
        public long skippedNanos() {
            return clock.skippedNanos();
        }

        /** The test ends the engine, and no client does. */
        @Override
        public void close() {}
    }
}
