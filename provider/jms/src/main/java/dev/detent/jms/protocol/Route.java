package dev.detent.jms.protocol;

import dev.detent.jms.transport.AddressBook;
import dev.detent.jms.transport.ConnectionOptions;
import dev.detent.jms.transport.EngineSearch;
import dev.detent.jms.transport.EngineUrl;
import dev.detent.jms.transport.Group;
import dev.detent.jms.transport.Place;
import dev.detent.wire.Login;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Where a connection's engine is, and what the connection has learnt that helps to find it again. It is under the
 * connection's lock.
 */
final class Route {
    private final AddressBook book;
    private final @Nullable Login login;
    private final ConnectionOptions options;
    private volatile Place place;

    /** The search that led to the place, until the engine there has welcomed the connection. */
    private @Nullable EngineSearch search;

    private @Nullable Group group;

    Route(ClientConnection.Spec spec, Place first) {
        book = spec.book();
        login = spec.login();
        options = spec.options();
        place = first;
    }

    /** Needs no lock. */
    Place place() {
        return place;
    }

    /**
     * The URL of the member that the connection was sent on to, or null if its own URL names the engine. Needs no lock.
     */
    @Nullable
    String referredTo() {
        Place reached = place;
        return book.names(reached) ? null : EngineUrl.scheme(options.tls() != null) + reached;
    }

    void tryPlace(Place found, EngineSearch finder) {
        place = found;
        search = finder;
    }

    /** Ends the search, unless the engine that has answered has another store than the one that was sought. */
    void arrive(String store) throws IOException {
        if (search != null && !search.accepts(place, store)) {
            throw EngineSearch.otherStore();
        }
        search = null;
    }

    void learnGroup(Response.@Nullable Members members) {
        group = members == null ? null : Group.of(members);
        book.learn(group);
    }

    /** Whether the engine has only refused a pass of a standby from which it has yet to hear. */
    boolean isStalePass(Response.Closing closing) {
        return search != null && search.usesPass() && closing.code() == Refusal.Code.NOT_AUTHORISED;
    }

    EngineSearch searchAgain() {
        return book.searchAgain(place, group, login, options);
    }
}
