package dev.detent.logging;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.LoggingEvent;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import dev.detent.wire.Daemons;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Writes records from a thread of its own, so that a blocked output holds up nobody. Unlike Logback's own, it says how
 * many it has had to drop, and can be flushed.
 */
final class Spool extends UnsynchronizedAppenderBase<ILoggingEvent> {
    static final int CAPACITY = 4096;

    private static final String DROPPED = "DET5301W";
    private static final long FLUSH_SECONDS = 3;

    private final Consumer<ILoggingEvent> output;
    private final AtomicLong dropped = new AtomicLong();
    private final ThreadPoolExecutor writer = Daemons.worker("detent-log");

    Spool(Consumer<ILoggingEvent> output) {
        this.output = output;
    }

    @Override
    protected void append(ILoggingEvent event) {
        if (writer.getQueue().size() < CAPACITY) {
            event.prepareForDeferredProcessing();
            writer.execute(() -> output.accept(event));
        } else if (dropped.getAndIncrement() == 0) {
            writer.execute(this::reportDropped);
        }
    }

    void flush() {
        if (writer.getTaskCount() == 0) {
            return;
        }
        CountDownLatch written = new CountDownLatch(1);
        writer.execute(written::countDown);
        try {
            boolean unused = written.await(FLUSH_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void reportDropped() {
        LoggingEvent gap = new LoggingEvent();
        gap.setInstant(Instant.now());
        gap.setLevel(Level.WARN);
        gap.setLoggerName(Spool.class.getName());
        gap.setMessage(
                DROPPED + " Log lines dropped, because standard error did not take them: " + dropped.getAndSet(0));
        output.accept(gap);
    }
}
