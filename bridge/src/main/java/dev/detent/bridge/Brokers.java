package dev.detent.bridge;

import dev.detent.bridge.broker.Broker;
import dev.detent.bridge.broker.DetentBroker;
import dev.detent.bridge.broker.ForeignBroker;
import dev.detent.bridge.broker.ObjectGuard;
import dev.detent.bridge.config.BridgeFile;
import dev.detent.bridge.config.Endpoint;
import dev.detent.bridge.config.RouteSpec;
import dev.detent.bridge.config.Side;
import dev.detent.bridge.route.BrokerSession;
import dev.detent.bridge.route.Reasons;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import java.util.List;
import javax.transaction.xa.XAException;

/** The two sides of a file. */
final class Brokers {
    final ObjectGuard objects;
    final ForeignBroker provider;
    private final DetentBroker detent;

    Brokers(BridgeFile file) {
        detent = new DetentBroker(file.detent());
        // First, since the JVM takes a factory of filters only before anything has been deserialised.
        objects = new ObjectGuard(detent.settings());
        provider = new ForeignBroker(file.provider());
    }

    Broker on(Side side) {
        return side == Side.DETENT ? detent : provider;
    }

    /** Connects to one side, tries its XA, and resolves the routes' destinations there. */
    void check(Side side, List<RouteSpec> routes) {
        try (BrokerSession session = new BrokerSession(side, on(side), null)) {
            session.ping();
            for (RouteSpec route : routes) {
                Endpoint end = route.from().side() == side ? route.from() : route.to();
                if (end != null) {
                    session.destination(end);
                }
            }
        } catch (JMSException | XAException e) {
            Exit exit = e instanceof JMSSecurityException || e instanceof XAException ? Exit.FAILED : Exit.UNREACHABLE;
            throw new Failure(exit, "Cannot use [" + side + "]: " + Reasons.of(e));
        }
    }
}
