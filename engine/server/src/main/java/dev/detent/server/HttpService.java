package dev.detent.server;

import dev.detent.runtime.Engine;
import dev.detent.server.api.Api;
import dev.detent.server.http.Callers;
import dev.detent.server.http.HttpPort;
import dev.detent.server.http.Reply;
import dev.detent.server.http.Routes;
import dev.detent.server.http.SiteGuard;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Puts together all that the HTTP port serves. */
final class HttpService {
    private static final String CONSOLE_FILES = "/dev/detent/console";

    private HttpService() {}

    /** The engine need not exist until the first request. */
    static HttpPort of(Settings settings, Supplier<Engine> engine) {
        List<String> names =
                new ArrayList<>(List.of(settings.get(Registry.HTTP_HOSTS).split(",", -1)));
        names.add(settings.get(Registry.BIND));
        names.add(settings.get(Registry.ADVERTISE));
        return new HttpPort(routes(settings, engine, System::nanoTime), new SiteGuard(names));
    }

    static Routes routes(Settings settings, Supplier<Engine> engine, LongSupplier nanoTime) {
        Callers callers = new Callers(engine, nanoTime);
        Routes routes = new Routes(callers, CONSOLE_FILES);
        addHealth(routes, () -> engine.get().condition());
        Api.addTo(routes, callers, engine, settings.get(Registry.NAME), nanoTime);
        return routes;
    }

    /** An engine that waits is healthy, or a supervisor would restart it for what no restart can cure. */
    static void addHealth(Routes routes, Supplier<Engine.Condition> now) {
        routes.onLoop("/health", request -> verdict(now.get() != Engine.Condition.STOPPED, now.get()));
        routes.onLoop("/ready", request -> verdict(now.get() == Engine.Condition.READY, now.get()));
    }

    private static Reply verdict(boolean good, Engine.Condition condition) {
        return Reply.text(good ? 200 : 503, condition == Engine.Condition.READY ? "OK\n" : condition.meaning() + ".\n");
    }
}
