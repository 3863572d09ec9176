package dev.detent.spring;

import dev.detent.jms.link.Dialer;
import org.springframework.context.ApplicationListener;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ContextRefreshedEvent;

/** Listener containers connect one by one as they start. If the engine is away, only the first waits for it. */
final class QuickStart implements SmartLifecycle, ApplicationListener<ContextRefreshedEvent> {
    private final Dialer dialer;
    private volatile boolean started;

    QuickStart(Dialer dialer) {
        this.dialer = dialer;
    }

    /** Just before the containers. */
    @Override
    public int getPhase() {
        return DEFAULT_PHASE - 1;
    }

    /** Only once, since no refresh follows a later start. */
    @Override
    public void start() {
        dialer.shareFailures(!started);
        started = true;
    }

    @Override
    public void onApplicationEvent(ContextRefreshedEvent event) {
        dialer.shareFailures(false);
    }

    @Override
    public void stop() {}

    @Override
    public boolean isRunning() {
        return started;
    }
}
