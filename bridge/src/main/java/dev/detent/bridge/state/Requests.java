package dev.detent.bridge.state;

import dev.detent.bridge.broker.Correlation;
import dev.detent.bridge.broker.PortableDestination;
import dev.detent.bridge.config.Side;
import dev.detent.wire.Address;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * For each ID that a reply may carry, what its requester expects. The oldest give way at a limit, and none leaves
 * sooner, since a request may have many replies. That of a rolled-back request does no harm: nobody has seen its ID.
 */
public final class Requests {
    /**
     * One who waits for a reply.
     *
     * @param correlation the {@code JMSCorrelationID} that the requester waits for
     * @param replyTo where it waits, or null if a route of the file takes the reply there
     */
    public record Requester(
            Correlation correlation, @Nullable PortableDestination replyTo) {}

    private final StateFile state;
    private final int limit;
    private final Set<Side> expected = ConcurrentHashMap.newKeySet();

    public Requests(StateFile state, int limit) {
        this.state = state;
        this.limit = limit;
        state.update("""
                CREATE TABLE IF NOT EXISTS requests
                (number INTEGER PRIMARY KEY, id TEXT UNIQUE, correlation TEXT, bytes INTEGER,
                 kind TEXT, name TEXT, engine TEXT)""");
        Stream.of(Side.values())
                .filter(side -> state.note("replies " + side) != null)
                .forEach(expected::add);
    }

    /** Who waits for a reply that was sent on that side with this correlation ID. */
    public @Nullable Requester find(Side side, String id) {
        return state.first(
                "SELECT correlation, kind, name, bytes, engine FROM requests WHERE id = ?",
                Requests::requesterOf,
                side + " " + id);
    }

    private static Requester requesterOf(ResultSet row) throws SQLException {
        String kind = row.getString(2);
        return new Requester(
                new Correlation(row.getString(1), row.getBoolean(4)),
                kind == null
                        ? null
                        : new PortableDestination(Address.Kind.valueOf(kind), row.getString(3), row.getString(5)));
    }

    public void put(Side side, String id, Requester requester) {
        PortableDestination replyTo = requester.replyTo();
        state.update(
                "REPLACE INTO requests (id, correlation, bytes, kind, name, engine) VALUES (?, ?, ?, ?, ?, ?)",
                side + " " + id,
                requester.correlation().text(),
                requester.correlation().isBytes(),
                replyTo == null ? null : replyTo.kind().name(),
                replyTo == null ? null : replyTo.name(),
                replyTo == null ? null : replyTo.engine());
        state.update("DELETE FROM requests WHERE number <= (SELECT max(number) FROM requests) - ?", limit);
    }

    /** Returns the correlation ID to send a request with: the wanted one, unless that leads to another requester. */
    public String claim(Side side, String wanted, Requester requester) {
        return state.get(() -> {
            Requester holder = find(side, wanted);
            String id = holder == null || holder.equals(requester)
                    ? wanted
                    : UUID.randomUUID().toString();
            put(side, id, requester);
            return id;
        });
    }

    /** Notes that responders on that side have been told of the bridge's reply queue. */
    public void expectReplies(Side side) {
        if (!expectsReplies(side)) {
            state.setNote("replies " + side, "expected");
            expected.add(side);
        }
    }

    public boolean expectsReplies(Side side) {
        return expected.contains(side);
    }
}
