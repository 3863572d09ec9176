package dev.detent.runtime.login;

import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/**
 * The connections that have not logged in. A newcomer always gets a place: past a limit, the oldest of the most
 * crowded address gives up its own. So sockets that are merely held open keep nobody out.
 */
public final class PreLoginConnections<T> {
    private final int inAll;
    private final int forAddress;
    private final BiConsumer<T, String> evictor;
    private final Map<T, Crowd<T>> places = new HashMap<>();
    private final Map<String, Crowd<T>> crowds = new HashMap<>();
    private final NavigableSet<Crowd<T>> bySize = new TreeSet<>(
            Comparator.<Crowd<T>>comparingInt(crowd -> crowd.members.size()).thenComparingLong(crowd -> -crowd.number));
    private long lastNumber;

    private static final class Crowd<T> {
        final String address;
        final long number;
        final Set<T> members = new LinkedHashSet<>();

        Crowd(String address, long number) {
            this.address = address;
            this.number = number;
        }
    }

    /** {@code evictor} closes a connection, and is told why. */
    public PreLoginConnections(Settings settings, BiConsumer<T, String> evictor) {
        this.inAll = settings.get(Registry.LOGIN_CONNECTIONS);
        this.forAddress = settings.get(Registry.LOGIN_CONNECTIONS_FOR_ADDRESS);
        this.evictor = evictor;
    }

    public int size() {
        return places.size();
    }

    public void add(T connection, String address) {
        Crowd<T> crowd = crowds.computeIfAbsent(Origins.of(address), origin -> new Crowd<>(origin, ++lastNumber));
        bySize.remove(crowd);
        crowd.members.add(connection);
        bySize.add(crowd);
        places.put(connection, crowd);
        if (crowd.members.size() > forAddress) {
            evictFrom(crowd, Registry.LOGIN_CONNECTIONS_FOR_ADDRESS.show(forAddress));
        } else if (places.size() > inAll) {
            evictFrom(bySize.last(), Registry.LOGIN_CONNECTIONS.show(inAll));
        }
    }

    /** Makes room for the sake of another limit. There must be a stranger. */
    public void evictOne(String limit) {
        evictFrom(bySize.last(), limit);
    }

    /** Says that a connection has logged in or ended. */
    public void remove(T connection) {
        Crowd<T> crowd = places.remove(connection);
        if (crowd != null) {
            bySize.remove(crowd);
            crowd.members.remove(connection);
            if (crowd.members.isEmpty()) {
                crowds.remove(crowd.address);
            } else {
                bySize.add(crowd);
            }
        }
    }

    private void evictFrom(Crowd<T> crowd, String limit) {
        T oldest = crowd.members.iterator().next();
        remove(oldest);
        evictor.accept(oldest, "Too many connections have not logged in yet (" + limit + ")");
    }
}
