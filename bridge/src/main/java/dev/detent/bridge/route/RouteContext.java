package dev.detent.bridge.route;

import dev.detent.bridge.broker.Broker;
import dev.detent.bridge.broker.ObjectGuard;
import dev.detent.bridge.config.BridgeFile;
import dev.detent.bridge.config.Side;
import dev.detent.bridge.state.Ledger;
import dev.detent.bridge.state.Requests;
import dev.detent.bridge.state.Subscriptions;
import dev.detent.bridge.xa.Coordinator;
import java.time.Duration;
import java.util.function.Function;

/**
 * What all routes share.
 *
 * @param node the bridge's identity
 * @param idle for how long a source must give nothing to count as empty
 * @param drains whether the bridge ends once the sources are empty
 */
public record RouteContext(
        BridgeFile file,
        String node,
        Function<Side, Broker> brokers,
        ObjectGuard objects,
        Coordinator coordinator,
        Ledger ledger,
        Requests requests,
        Subscriptions subscriptions,
        Duration idle,
        boolean drains) {}
