package dev.detent.jms.link;

import dev.detent.wire.Login;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Where a link's engine is, and what the link has learnt that helps to find it again. It is under the link's lock. */
final class Route {
    private final AddressBook book;
    private final @Nullable Login login;
    private final LinkOptions options;
    private volatile Place place;

    /** The search that led to the place, until the engine there has welcomed the link. */
    private @Nullable Search search;

    private @Nullable Group group;

    Route(Link.Order order, Place first) {
        book = order.book();
        login = order.login();
        options = order.options();
        place = first;
    }

    /** Needs no lock. */
    Place place() {
        return place;
    }

    /** The URL of the member that the link was sent on to, or null if its own URL names the engine. Needs no lock. */
    @Nullable
    String referredTo() {
        Place reached = place;
        return book.names(reached) ? null : EngineUrl.scheme(options.tls() != null) + reached;
    }

    void tryPlace(Place found, Search finder) {
        place = found;
        search = finder;
    }

    /** Ends the search, unless the engine that has answered has another store than the one that was sought. */
    void arrive(String store) throws IOException {
        if (search != null && !search.accepts(place, store)) {
            throw Search.otherStore();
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

    Search searchAgain() {
        return book.searchAgain(place, group, login, options);
    }
}
