package dev.detent.runtime.connection;

import dev.detent.core.audit.Actor;
import dev.detent.core.client.Connection;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Heartbeat;
import dev.detent.wire.frame.Response;
import java.util.List;

/** Shows an endpoint to the core. */
record EndpointConnection(Endpoint endpoint, Actor actor, String application, Heartbeat.Terms heartbeat)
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
    public void expel(Refusal why) {
        endpoint.expel(why);
    }

    @Override
    public void barred(int consumer, String reason) {
        endpoint.send(new Response.Barred(consumer, reason), 0);
    }

    @Override
    public void rulesChanged(List<Integer> inhibitedConsumers) {
        endpoint.send(new Response.RulesChanged(inhibitedConsumers), 0);
    }
}
