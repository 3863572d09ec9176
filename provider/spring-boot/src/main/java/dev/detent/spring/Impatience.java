package dev.detent.spring;

import dev.detent.jms.link.Dialer;
import java.time.Duration;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ApplicationContextEvent;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.ContextRefreshedEvent;

/** Keeps an engine that is away from holding up the application's start or its end. */
final class Impatience implements SmartLifecycle, ApplicationListener<ApplicationContextEvent> {
    private static final Duration CLOSING_WAIT = Duration.ofSeconds(3);

    private final Dialer dialer;
    private final ApplicationContext context;
    private volatile boolean started;

    Impatience(Dialer dialer, ApplicationContext context) {
        this.dialer = dialer;
        this.context = context;
    }

    /** Just before the listener containers, which connect one by one. Only the first is to wait for the engine. */
    @Override
    public int getPhase() {
        return DEFAULT_PHASE - 1;
    }

    @Override
    public void start() {
        dialer.shareFailures(true);
        started = true;
    }

    @Override
    public void onApplicationEvent(ApplicationContextEvent event) {
        if (!event.getApplicationContext().equals(context)) {
            return;
        }
        if (event instanceof ContextRefreshedEvent) {
            dialer.shareFailures(false);
        } else if (event instanceof ContextClosedEvent) {
            dialer.shareFailures(true);
            dialer.dropLostLinksEvery(CLOSING_WAIT);
        }
    }

    /** It stays running, and so is not started again: no refresh would follow, to end the sharing. */
    @Override
    public void stop() {}

    @Override
    public boolean isRunning() {
        return started;
    }
}
