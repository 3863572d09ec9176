package dev.detent.server;

import dev.detent.metrics.PrometheusPage;
import dev.detent.runtime.Engine;
import dev.detent.runtime.Health;
import dev.detent.server.http.Callers;
import dev.detent.server.http.Reply;
import dev.detent.server.http.Request;
import dev.detent.server.http.Routes;
import dev.detent.server.http.Step;
import dev.detent.wire.admin.ObjectType;
import dev.detent.wire.admin.Right;
import io.netty.handler.codec.http.HttpMethod;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The routes for supervisors and Prometheus. They answer in every state, also before the engine exists. */
final class Monitoring {
    private final CompletableFuture<Engine> opened;
    private final Callers callers;
    private final ScheduledExecutorService timer;
    private @Nullable PrometheusPage page;

    Monitoring(CompletableFuture<Engine> opened, Callers callers, ScheduledExecutorService timer) {
        this.opened = opened;
        this.callers = callers;
        this.timer = timer;
    }

    void addTo(Routes routes) {
        routes.onLoop("/health", request -> verdict(Health::isAlive));
        routes.onLoop("/ready", request -> verdict(Health::isReady));
        routes.onLoop("/settled", request -> verdict(Health::isSettled));
        if (isOnClassPath("dev.detent.metrics.PrometheusPage")
                && isOnClassPath("io.micrometer.prometheusmetrics.PrometheusConfig")) {
            routes.open(HttpMethod.GET, "/metrics", this::metricsFor);
        }
    }

    private CompletableFuture<Reply> verdict(Predicate<Health> good) {
        return (opened.isDone() ? opened.join().health(timer) : CompletableFuture.completedFuture(Health.RECOVERING))
                .thenApply(health -> Reply.text(
                        good.test(health) ? 200 : 503,
                        health == Health.READY ? "OK\n" : health + ": " + health.meaning() + ".\n"));
    }

    /** An engine that is not active cannot check a user, so without the token it tells no more than /health does. */
    private Step metricsFor(Request request) throws IOException {
        Health health = opened.isDone() ? opened.join().health() : Health.RECOVERING;
        if (!health.answersCommands()) {
            return replyOf(opened.isDone() && callers.holdsToken(request) ? page().read() : PrometheusPage.of(health));
        }
        return callers.identify(request, call -> {
            call.engine().require(Right.MONITOR, ObjectType.QMGR, "");
            return replyOf(page().read());
        });
    }

    private static Reply replyOf(String metrics) {
        return Reply.of(200, PrometheusPage.CONTENT_TYPE, metrics.getBytes(StandardCharsets.UTF_8));
    }

    /** Micrometer is slow to load, so that waits for the first scrape. */
    private synchronized PrometheusPage page() {
        if (page == null) {
            PrometheusPage made = new PrometheusPage(opened.join());
            CompletableFuture<?> unused = opened.join().stopped().whenComplete((done, fault) -> made.close());
            page = made;
        }
        return page;
    }

    private static boolean isOnClassPath(String name) {
        return Monitoring.class.getResource("/" + name.replace('.', '/') + ".class") != null;
    }
}
