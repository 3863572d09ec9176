package dev.detent.spring;

import dev.detent.jms.DetentConnectionFactory;
import dev.detent.jms.link.Dialer;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSException;
import java.time.Duration;

/**
 * The application's hold on its engine. An embedded one runs for as long as this bean exists, which is longer than any
 * bean that uses the connection factory.
 */
final class Detent implements AutoCloseable {
    private static final Duration FAREWELL = Duration.ofSeconds(5);

    private final DetentConnectionFactory factory;
    private final Dialer dialer;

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

    /** For good, so that a straggler's connection cannot start the engine again. */
    @Override
    public void close() {
        dialer.shutDown(FAREWELL).join();
    }
}
