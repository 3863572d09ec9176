package dev.detent.jms.protocol;

import dev.detent.jms.error.ClosedByEngine;
import dev.detent.jms.transport.EngineSearch;
import dev.detent.jms.transport.Place;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.UUID;
import java.util.concurrent.locks.Condition;
import org.jspecify.annotations.Nullable;

/** Greets the engine on each new wire, and takes what it says of itself: its terms, its group, or why it hangs up. */
final class Handshake {
    private final ClientConnection connection;
    private final Route route;
    private final Condition welcomed;

    /** By this the engine knows a connection that comes back. Null for one that never does. */
    private final @Nullable UUID identity;

    Handshake(ClientConnection connection, Route route, boolean reconnects) {
        this.connection = connection;
        this.route = route;
        welcomed = connection.newSignal();
        identity = reconnects ? UUID.randomUUID() : null;
    }

    void greet(Place place, EngineSearch search, long timeoutNanos) throws IOException {
        route.tryPlace(place, search);
        Wire fresh = connection.wire();
        fresh.outbox().post(connection.options().hello(identity, search.login()));
        connection.awaitUninterruptibly(
                welcomed, () -> fresh.isWelcomed() || !fresh.isOpen(), System.nanoTime() + timeoutNanos);
        if (!fresh.isWelcomed()) {
            connection.lose(fresh, new IOException("no greeting within connect.timeout"));
            fresh.checkOpen();
        }
    }

    void learn(Response.Members members) {
        connection.wire().setMembers(members);
        if (connection.wire().isWelcomed()) {
            route.learnGroup(members);
        }
    }

    void accept(Response.Welcome terms) throws IOException {
        route.arrive(terms.store());
        route.learnGroup(connection.wire().members());
        connection.wire().welcome(terms);
        connection.wake(welcomed);
        connection.adopt(terms);
    }

    IOException closedByEngine(Response.Closing closing) {
        if (route.isStalePass(closing)) {
            return new IOException("the active member has yet to hear from the standby");
        }
        Wire wire = connection.wire();
        return new ClosedByEngine(closing.code(), closing.reason(), wire.isWelcomed() ? null : wire.members());
    }
}
