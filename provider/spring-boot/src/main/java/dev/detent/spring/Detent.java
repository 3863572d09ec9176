package dev.detent.spring;

import dev.detent.jms.DetentConnectionFactory;
import dev.detent.jms.link.Dialer;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSException;
import java.time.Duration;
import org.springframework.context.ApplicationListener;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ContextRefreshedEvent;

/**
 * The application's hold on its engine. An embedded one runs for as long as this bean exists, which is longer than any
 * bean that uses the connection factory.
 */
final class Detent implements SmartLifecycle, ApplicationListener<ContextRefreshedEvent>, AutoCloseable {
    private static final Duration FAREWELL = Duration.ofSeconds(5);

    private final DetentConnectionFactory factory;
    private final Dialer dialer;
    private volatile boolean started;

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

    /** Listener containers start next, one by one. If the engine is away, only the first is to wait for it. */
    @Override
    public void start() {
        if (!started) {
            started = true;
            dialer.shareFailures(true);
        }
    }

    @Override
    public void onApplicationEvent(ContextRefreshedEvent event) {
        dialer.shareFailures(false);
    }

    @Override
    public int getPhase() {
        return DEFAULT_PHASE - 1;
    }

    /** Beans may still send while they are destroyed, so the engine stays until {@link #close}. */
    @Override
    public void stop() {}

    @Override
    public boolean isRunning() {
        return started;
    }

    /** For good, so that a straggler's connection cannot start the engine again. */
    @Override
    public void close() {
        dialer.shutDown(FAREWELL).join();
    }
}
