package dev.detent.jms.link;

import dev.detent.wire.Login;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a factory's links have learnt of the engines behind its URL. Any thread may use it. */
final class AddressBook {
    private final List<Place> named;
    private volatile @Nullable Group group;
    private volatile boolean metEngineAlone;

    AddressBook(List<? extends Place> named) {
        this.named = List.copyOf(named);
    }

    /** Notes the group of an engine that has welcomed a link, or that it has none. */
    void learn(@Nullable Group group) {
        this.group = group;
        metEngineAlone = group == null;
    }

    boolean names(Place place) {
        return named.contains(place);
    }

    Search firstSearch(@Nullable Login login, LinkOptions options) {
        return new Search(named, group, false, !metEngineAlone && named.size() > 1, login, options);
    }

    /** A link that was in a group looks only for that group. Any other starts where it was, and takes any engine. */
    Search searchAgain(Place lost, @Nullable Group own, @Nullable Login login, LinkOptions options) {
        List<Place> inTurn = new ArrayList<>(named);
        Collections.rotate(inTurn, -Math.max(0, named.indexOf(lost)));
        return new Search(inTurn, own, own != null, false, login, options);
    }
}
