package dev.detent.bridge;

import dev.detent.bridge.config.RouteSpec;
import dev.detent.bridge.config.Side;
import dev.detent.bridge.route.Route;
import dev.detent.bridge.route.RouteContext;
import dev.detent.bridge.route.RouteStatus.Phase;
import dev.detent.bridge.state.Count;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.wire.Daemons;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Runs the routes, and watches them. */
final class Bridge {
    private static final long TICK_MILLIS = 100;
    private static final long STOP_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final Set<Phase> DONE = Set.of(Phase.UNUSED, Phase.EMPTY, Phase.HALTED);

    private final RouteContext context;
    private final List<Route> routes;
    private final List<Thread> threads = new ArrayList<>();

    Bridge(RouteContext context) {
        this.context = context;
        Stream<RouteSpec> replies = Stream.of(Side.values())
                .map(side -> RouteSpec.ofReplies(side, context.file().replyQueue(side, context.node())));
        routes = Stream.concat(context.file().routes().stream(), replies)
                .map(spec -> new Route(spec, context))
                .toList();
    }

    /** Returns when the condition holds, or all of the file's routes have halted. The routes run on until {@link #stop}. */
    void runUntil(BooleanSupplier condition, ClassLoader provider, StatusFile statusFile) throws InterruptedException {
        for (Route route : routes) {
            Thread thread = Daemons.named("detent-route-" + route.spec().name()).newThread(route);
            thread.setContextClassLoader(provider);
            thread.start();
            threads.add(thread);
        }
        while (!condition.getAsBoolean() && !hasHalted()) {
            routes.forEach(route -> route.status().remind());
            statusFile.publish(report());
            Thread.sleep(TICK_MILLIS);
        }
    }

    private boolean hasHalted() {
        return routes.stream()
                .allMatch(route -> route.spec().to() == null || route.halt().isPresent());
    }

    /** Whether no route has anything more that it can move. */
    boolean isDone() {
        return routes.stream()
                .map(route -> route.status().phase())
                .allMatch(phase -> DONE.contains(phase) || phase == Phase.WITHHELD);
    }

    /** Lets batches finish. Returns false if a broker keeps one waiting, which the next start then recovers. */
    boolean stop() throws InterruptedException {
        routes.forEach(route -> route.status().requestStop());
        long end = System.nanoTime() + STOP_NANOS;
        for (Thread thread : threads) {
            TimeUnit.NANOSECONDS.timedJoin(thread, end - System.nanoTime());
        }
        return threads.stream().noneMatch(Thread::isAlive);
    }

    Optional<Failure> halt() {
        return routes.stream().flatMap(route -> route.halt().stream()).findFirst();
    }

    /** Why a drain is not complete. */
    Optional<Failure> unfinished() {
        return routes.stream()
                .filter(route -> !DONE.contains(route.status().phase()))
                .findFirst()
                .map(route -> {
                    Phase phase = route.status().phase();
                    return new Failure(
                            phase == Phase.RETRYING || phase == Phase.CONNECTING ? Exit.UNREACHABLE : Exit.INCOMPLETE,
                            "The drain is not finished: the route "
                                    + route.spec().name() + " was " + phase + ".");
                });
    }

    long refused() {
        return context.ledger().totals().values().stream()
                .mapToLong(counts -> counts.get(Count.REFUSED))
                .sum();
    }

    String report() {
        return Report.of(
                context.file().routes(),
                context.ledger().totals(),
                name -> routes.stream()
                        .filter(route -> route.spec().name().equals(name))
                        .map(route -> route.status().phase().toString())
                        .findFirst()
                        .orElse("removed"));
    }
}
