package dev.detent.spring;

import dev.detent.jms.protocol.Dialer;
import dev.detent.wire.Daemons;
import jakarta.jms.JMSException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Asks whether the engine takes a new connection. A cached one would not tell, since it hides an outage. */
final class HealthCheck {
    record Reading(String status, Map<String, String> details) {}

    private final Dialer dialer;
    private final Duration timeout;
    private CompletableFuture<Optional<String>> attempt = CompletableFuture.completedFuture(Optional.empty());

    HealthCheck(Dialer dialer, Duration timeout) {
        this.dialer = dialer;
        this.timeout = timeout;
    }

    Reading take() {
        Optional<String> fault = attempt()
                .copy()
                .completeOnTimeout(
                        Optional.of("No active engine answered within " + timeout.toMillis() + " ms"),
                        timeout.toMillis(),
                        TimeUnit.MILLISECONDS)
                .join();
        Map<String, String> details = new LinkedHashMap<>();
        details.put("provider", "Detent");
        details.put("url", dialer.place());
        fault.ifPresent(reason -> details.put("error", reason));
        return new Reading(fault.isEmpty() ? "UP" : "DOWN", details);
    }

    /** Checks share an attempt that is still open, so a silent engine ties up one thread. */
    private synchronized CompletableFuture<Optional<String>> attempt() {
        if (attempt.isDone()) {
            attempt = CompletableFuture.supplyAsync(
                    this::connect,
                    task -> Daemons.named("detent-health").newThread(task).start());
        }
        return attempt;
    }

    private Optional<String> connect() {
        try {
            dialer.dialOnce(dialer.login()).close();
            return Optional.empty();
        } catch (JMSException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }
}
