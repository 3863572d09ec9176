package dev.detent.bench.scale;

import dev.detent.bench.client.round.Round;
import jakarta.jms.JMSException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeoutException;

/** The running engine, or failover group, that a trial measures. */
public interface Subject {
    /** New connections to it, for a workload that runs so long. */
    Round round(Duration length);

    /** The same, for work that has its own end. */
    default Round round() {
        return round(Duration.ZERO);
    }

    /** The engine that serves clients now. */
    Engine active() throws JMSException;

    Path data();

    /** Watches a queue over an administrator's connection. */
    Gauge gauge(String queue) throws Exception;

    /** An engine's process. */
    interface Engine {
        /** Ends it as {@code kill -9} does. */
        void kill() throws InterruptedException;

        /** Starts it again, and returns once it listens. */
        void start() throws IOException, InterruptedException, TimeoutException;

        Duration cpuTime();
    }

    /** A queue's depth, as the engine counts it. */
    interface Gauge extends Closeable {
        int depth() throws Exception;
    }
}
