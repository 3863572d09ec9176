package dev.detent.store.raft;

import dev.detent.wire.Logbook;
import dev.detent.wire.MalformedException;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps the latest card of each other member that answers. */
final class Roll {
    private static final Logbook LOG = Logbook.of(Roll.class);
    private static final int BEATS_BEFORE_COMPLAINT = 10;

    private final Lines lines;
    private final Crew crew;

    private final Consumer<Card> heard;
    private final Map<Peer, Caller> callers = new ConcurrentHashMap<>();

    Roll(Lines lines, Crew crew, Consumer<Card> heard) {
        this.lines = lines;
        this.crew = crew;

        this.heard = heard;
    }

    /** From now on, calls just these. */
    void call(Collection<Peer> peers) {
        callers.keySet().retainAll(peers);
        for (Peer peer : peers) {
            if (!callers.containsKey(peer)) {
                Caller caller = new Caller(peer);
                callers.put(peer, caller);
                crew.start("roll-" + peer.id(), caller);
            }
        }
    }

    Optional<Card> cardOf(Peer peer) {
        return Optional.ofNullable(callers.get(peer)).map(caller -> caller.card);
    }

    /** The address for clients that a member last gave, or none. */
    String lastAddressOf(Peer peer) {
        Caller caller = callers.get(peer);
        return caller == null ? "" : caller.address;
    }

    /** Whether each member has answered, or failed to, at least once. */
    boolean hasTriedAll() {
        return callers.values().stream().allMatch(caller -> caller.card != null || caller.hasFailed);
    }

    List<Card> cards() {
        return callers.values().stream()
                .map(caller -> caller.card)
                .filter(Objects::nonNull)
                .toList();
    }

    private final class Caller implements Runnable {
        private final Peer peer;
        private volatile @Nullable Card card;
        private volatile String address = "";
        private volatile boolean hasFailed;
        private int failures;

        Caller(Peer peer) {
            this.peer = peer;
        }

        @Override
        public void run() {
            do {
                try (Line line = lines.dial(peer)) {
                    do {
                        take(Card.decode(line.call(Call.GREET, new byte[0])));
                    } while (goOn(2));
                } catch (IOException | MalformedException e) {
                    card = null;
                    hasFailed = true;
                    if (++failures == BEATS_BEFORE_COMPLAINT) {

                        LOG.write("DET3202W", "Cannot reach the member " + peer + ": " + e.getMessage());
                    }
                }
            } while (goOn(1));
        }

        private void take(Card answer) {
            heard.accept(answer);
            if (failures >= BEATS_BEFORE_COMPLAINT) {
                LOG.write("DET3203I", "Reached the member " + peer);
            }
            failures = 0;
            address = answer.address();
            card = answer;
        }

        private boolean goOn(int beats) {
            return crew.rest(beats * GroupSettings.BEAT_MILLIS) && callers.get(peer) == this;
        }
    }
}
