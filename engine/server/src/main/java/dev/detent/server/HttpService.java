package dev.detent.server;

import dev.detent.runtime.Engine;
import dev.detent.runtime.Health;
import dev.detent.server.api.Api;
import dev.detent.server.http.Callers;
import dev.detent.server.http.CrossSiteGuard;
import dev.detent.server.http.HttpPort;
import dev.detent.server.http.Problem;
import dev.detent.server.http.Routes;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Puts together all that the HTTP port serves. */
final class HttpService {
    private static final String CONSOLE_FILES = "/dev/detent/console";

    private HttpService() {}

    /** It serves before the engine is open, which takes as long as its recovery. */
    static HttpPort of(Settings settings, CompletableFuture<Engine> opened, ScheduledExecutorService timer) {
        List<String> names =
                new ArrayList<>(List.of(settings.get(Registry.HTTP_HOSTS).split(",", -1)));
        names.add(settings.get(Registry.BIND));
        names.add(settings.get(Registry.ADVERTISE));
        return new HttpPort(routes(settings, opened, timer, System::nanoTime), new CrossSiteGuard(names));
    }

    static Routes routes(
            Settings settings,
            CompletableFuture<Engine> opened,
            ScheduledExecutorService timer,
            LongSupplier nanoTime) {
        Supplier<Engine> engine = () -> {
            if (!opened.isDone()) {
                throw new Problem(Problem.Kind.UNAVAILABLE, Health.RECOVERING.meaning());
            }
            return opened.join();
        };
        Callers callers = new Callers(engine, nanoTime);
        Routes routes = new Routes(callers, CONSOLE_FILES);
        new Monitoring(opened, callers, timer).addTo(routes);
        Api.addTo(routes, callers, engine, settings.get(Registry.NAME), nanoTime);
        return routes;
    }
}
