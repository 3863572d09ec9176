package dev.detent.server.http;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes one request from step to step. Once it is abandoned, it begins no more and lets go of the request. */
final class Exchange {
    private final Routes routes;
    private final Predicate<Runnable> workers;
    private final String label;
    private final Consumer<Reply> replies;
    private final AtomicReference<Step.@Nullable Wait> pending = new AtomicReference<>();
    private volatile boolean abandoned;

    /** {@code workers} says whether it will run a task. */
    Exchange(Routes routes, Predicate<Runnable> workers, String label, Consumer<Reply> replies) {
        this.routes = routes;
        this.workers = workers;
        this.label = label;
        this.replies = replies;
    }

    void begin(Step.Work work) {
        await(new Step.Wait(CompletableFuture.completedFuture(null), work));
    }

    void abandon() {
        abandoned = true;
        Step.Wait wait = pending.getAndSet(null);
        if (wait != null) {
            wait.end().cancel(false);
        }
    }

    private void await(Step.Wait wait) {
        pending.set(wait);
        if (abandoned) {
            abandon();
        }
        CompletableFuture<?> unused = wait.end().whenComplete((result, failure) -> {
            if (!abandoned && !workers.test(this::work)) {
                replies.accept(
                        new Problem(Problem.Kind.LIMIT, HttpPort.MAX_CONNECTIONS + " requests are waiting").reply());
            }
        });
    }

    private void work() {
        Step.Wait ended = pending.getAndSet(null);
        if (ended == null) {
            return;
        }
        Step step = routes.run(label, ended.next());
        if (step instanceof Step.Wait wait) {
            await(wait);
        } else {
            replies.accept((Reply) step);
        }
    }
}
