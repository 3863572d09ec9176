package dev.detent.runtime;

import dev.detent.core.Connection;
import dev.detent.core.Principal;
import dev.detent.wire.frame.Heartbeat;
import dev.detent.wire.frame.Response;
import java.util.List;

/** Shows an endpoint to the core. */
record EndpointConnection(
        Endpoint endpoint, String address, Principal principal, String application, Heartbeat.Terms heartbeat)
        implements Connection {
    @Override
    public long heartbeatInterval() {
        return heartbeat.interval().toMillis();
    }

    @Override
    public long heartbeatTimeout() {
        return heartbeat.timeout().toMillis();
    }

    @Override
    public void supersede() {
        endpoint.supersede();
    }

    @Override
    public void dismiss() {
        endpoint.dismiss();
    }

    @Override
    public void rulesChanged(List<Integer> inhibitedConsumers) {
        endpoint.send(new Response.RulesChanged(inhibitedConsumers), 0);
    }
}
