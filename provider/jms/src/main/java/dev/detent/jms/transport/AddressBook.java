package dev.detent.jms.transport;

import dev.detent.wire.Login;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a factory's connections have learnt of the engines behind its URL. Any thread may use it. */
public final class AddressBook {
    private final List<Place> named;
    private volatile @Nullable Group group;
    private volatile boolean metEngineAlone;

    public AddressBook(List<? extends Place> named) {
        this.named = List.copyOf(named);
    }

    /** Notes the group of an engine that has welcomed a connection, or that it has none. */
    public void learn(@Nullable Group group) {
        this.group = group;
        metEngineAlone = group == null;
    }

    public boolean names(Place place) {
        return named.contains(place);
    }

    public EngineSearch firstSearch(@Nullable Login login, ConnectionOptions options) {
        return new EngineSearch(named, group, false, !metEngineAlone && named.size() > 1, login, options);
    }

    /**
     * A connection that was in a group looks only for that group. Any other starts where it was, and takes any engine.
     */
    public EngineSearch searchAgain(Place lost, @Nullable Group own, @Nullable Login login, ConnectionOptions options) {
        List<Place> inTurn = new ArrayList<>(named);
        Collections.rotate(inTurn, -Math.max(0, named.indexOf(lost)));
        return new EngineSearch(inTurn, own, own != null, false, login, options);
    }
}
