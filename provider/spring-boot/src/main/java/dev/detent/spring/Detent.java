package dev.detent.spring;

import dev.detent.jms.DetentConnectionFactory;
import dev.detent.jms.protocol.Dialer;
import dev.detent.wire.Daemons;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSException;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * The application's hold on its engine. An embedded one runs for as long as this bean exists, which is longer than any
 * bean that uses the connection factory.
 */
final class Detent implements AutoCloseable {
    private static final Duration FAREWELL = Duration.ofSeconds(5);

    private final DetentConnectionFactory factory;
    private final Dialer dialer;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Daemons.named("detent-closing"));

    Detent(Settings settings) throws JMSException {
        factory = DetentConnectionFactory.of(settings);
        dialer = factory.dialer();
        dialer.startEmbedded();
    }

    DetentConnectionFactory factory() {
        return factory;
    }

    Dialer dialer() {
        return dialer;
    }

    /** Until this is closed. */
    @SuppressWarnings("FutureReturnValueIgnored") // The timer's end cancels it.
    void dropLostConnectionsEvery(Duration period) {
        timer.scheduleWithFixedDelay(
                dialer::dropLostConnections, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** For good, so that a straggler's connection cannot start the engine again. */
    @Override
    public void close() {
        dialer.shutDown(FAREWELL).join();
        timer.shutdownNow();
    }
}
