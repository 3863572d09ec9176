package dev.detent.bench.scale;

import dev.detent.bench.client.Round;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeoutException;

/** The running engine that a trial measures. */
public interface Subject {
    /** New connections to it, for a workload that runs so long. */
    Round round(Duration length);

    /** The same, for work that has its own end. */
    default Round round() {
        return round(Duration.ZERO);
    }

    /** Ends it as {@code kill -9} does, starts it again, and returns once it listens. */
    void crashAndRestart() throws IOException, InterruptedException, TimeoutException;

    Path data();

    /** Watches a queue over an administrator's connection. */
    Gauge gauge(String queue) throws Exception;

    /** A queue's depth, as the engine counts it. */
    interface Gauge extends Closeable {
        int depth() throws Exception;
    }
}
