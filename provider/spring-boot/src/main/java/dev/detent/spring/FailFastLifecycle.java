package dev.detent.spring;

import dev.detent.jms.error.Failures;
import dev.detent.jms.protocol.Dialer;
import jakarta.jms.JMSException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ApplicationContextEvent;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.ContextRefreshedEvent;

/** Keeps an engine that is away from holding up the application's start or its end. */
final class FailFastLifecycle implements SmartLifecycle, ApplicationListener<ApplicationContextEvent> {
    private static final Duration CLOSING_WAIT = Duration.ofSeconds(3);

    /** Once a dial has waited for the engine in vain, the next ones fail at once. */
    private static final class SharedFailure implements Dialer.Gate {
        private volatile @Nullable JMSException earlier;

        @Override
        public void check() throws JMSException {
            JMSException failure = earlier;
            if (failure != null) {
                throw Failures.of(Failures.CONNECT_FAILED, String.valueOf(failure.getMessage()), failure);
            }
        }

        @Override
        public void dialFailed(JMSException failure) {
            if (Failures.CONNECT_FAILED.equals(failure.getErrorCode())) {
                earlier = failure;
            }
        }
    }

    private final Detent detent;
    private final ApplicationContext context;
    private volatile boolean started;

    FailFastLifecycle(Detent detent, ApplicationContext context) {
        this.detent = detent;
        this.context = context;
    }

    /** Just before the listener containers, which connect one by one. Only the first is to wait for the engine. */
    @Override
    public int getPhase() {
        return DEFAULT_PHASE - 1;
    }

    @Override
    public void start() {
        detent.dialer().setGate(new SharedFailure());
        started = true;
    }

    @Override
    public void onApplicationEvent(ApplicationContextEvent event) {
        if (!event.getApplicationContext().equals(context)) {
            return;
        }
        if (event instanceof ContextRefreshedEvent) {
            detent.dialer().setGate(null);
        } else if (event instanceof ContextClosedEvent) {
            detent.dialer().setGate(new SharedFailure());
            detent.dropLostConnectionsEvery(CLOSING_WAIT);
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
