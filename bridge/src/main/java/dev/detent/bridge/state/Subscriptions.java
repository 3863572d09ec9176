package dev.detent.bridge.state;

import dev.detent.bridge.config.RouteSpec;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import java.util.List;

/** What each subscription was opened with. A broker drops its messages when it is opened with another topic or selector. */
public final class Subscriptions {
    private final StateFile state;

    public Subscriptions(StateFile state) {
        this.state = state;
    }

    /** Refuses a change. Otherwise the routes' subscriptions are on the disk before any is made. */
    public void declare(List<RouteSpec> routes) {
        routes.stream().filter(route -> route.from().isTopic()).forEach(this::declare);
        state.sync();
    }

    private void declare(RouteSpec route) {
        String wanted = route.from() + (route.selector() == null ? "" : " where " + route.selector());
        String known = state.note(keyOf(route));
        if (known != null && !known.equals(wanted)) {
            throw new Failure(
                    Exit.USAGE,
                    "The route " + route.name() + " has subscribed to the " + known + ", and changing that would"
                            + " discard what waits there. Drain it as it was, then give it a new subscription name.");
        }
        state.setNote(keyOf(route), wanted);
    }

    /** For a route whose selector is refused: it has no subscription, so the selector may be corrected. */
    public void withdraw(RouteSpec route) {
        if (route.from().isTopic()) {
            state.setNote(keyOf(route), null);
        }
    }

    private static String keyOf(RouteSpec route) {
        return "subscription " + route.from().side() + " " + route.clientId() + " " + route.subscription();
    }
}
