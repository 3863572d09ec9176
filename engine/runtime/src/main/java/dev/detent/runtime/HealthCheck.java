package dev.detent.runtime;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Asks the loop how the engine is, one question at a time, and takes its silence for an answer too. */
final class HealthCheck {
    static final Duration PATIENCE = Duration.ofSeconds(2);
    static final Duration HANG = Duration.ofSeconds(30);

    private final Executor loop;
    private final Supplier<Health> onLoop;
    private final LongSupplier nanos;
    private CompletableFuture<Health> question = CompletableFuture.completedFuture(Health.READY);
    private long askedAt;

    HealthCheck(Executor loop, Supplier<Health> onLoop, LongSupplier nanos) {
        this.loop = loop;
        this.onLoop = onLoop;
        this.nanos = nanos;
    }

    Health check() {
        try {
            return ask().get(PATIENCE.toNanos(), NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return silence();
        } catch (ExecutionException | TimeoutException e) {
            return silence();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Neither action can fail.
    CompletableFuture<Health> check(ScheduledExecutorService timer) {
        CompletableFuture<Health> late = new CompletableFuture<>();
        timer.schedule(() -> late.complete(silence()), PATIENCE.toNanos(), NANOSECONDS);
        return ask().applyToEither(late, health -> health);
    }

    private synchronized CompletableFuture<Health> ask() {
        if (question.isDone()) {
            askedAt = nanos.getAsLong();
            question = CompletableFuture.supplyAsync(onLoop, loop);
        }
        return question;
    }

    private synchronized Health silence() {
        return nanos.getAsLong() - askedAt >= HANG.toNanos() ? Health.HUNG : Health.BUSY;
    }
}
