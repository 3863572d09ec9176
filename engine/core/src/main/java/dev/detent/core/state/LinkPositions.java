package dev.detent.core.state;

import dev.detent.core.journal.Change;
import dev.detent.wire.link.Milestone;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** What makes each message cross its link once: how far each link has come, and what is in doubt on it. */
public final class LinkPositions {
    /** A sender channel has one. A receiver channel has one for each engine that sends to it. */
    public static final class Position {
        private final Change.Linked link;
        private long sequence;
        private long stamp;

        /** From {@link #head} on, the keys of the messages in doubt, as in {@link Change.Dispatched}. */
        private final LongArrayList doubt = new LongArrayList(0);

        private int head;
        private long doubtQueue;
        private long doubtStamp;

        private Position(Change.Linked link) {
            this.link = link;
            this.sequence = link.reached().sequence();
            this.stamp = link.reached().stamp();
        }

        public long id() {
            return link.link();
        }

        public String peer() {
            return link.peer();
        }

        public String peerStore() {
            return link.peerStore();
        }

        /** The last message that is known to have arrived. */
        public Milestone reached() {
            return new Milestone(sequence, stamp);
        }

        /** The last that may have. */
        public Milestone sent() {
            return inDoubt() == 0 ? reached() : new Milestone(sequence + inDoubt(), doubtStamp);
        }

        public int inDoubt() {
            return doubt.size() - head;
        }

        public long doubtQueue() {
            return doubtQueue;
        }

        /** Of a message that is in doubt. */
        public long keyOf(long number) {
            return doubt.getLong(head + (int) (number - sequence - 1));
        }
    }

    private final Long2ObjectLinkedOpenHashMap<Position> positions = new Long2ObjectLinkedOpenHashMap<>();

    /** The senders that are started, and the receivers that are stopped. */
    private final Set<String> switched = new LinkedHashSet<>();

    private long lastId;

    void link(Change.Linked link) {
        positions.put(link.link(), new Position(link));
        lastId = Math.max(lastId, link.link());
    }

    void dispatch(Change.Dispatched batch) {
        Position position = positions.get(batch.link());
        position.doubt.addAll(batch.keys());
        position.doubtQueue = batch.queue();
        position.doubtStamp = batch.stamp();
    }

    void advance(Change.Advanced advanced) {
        Position position = positions.get(advanced.link());
        position.head += (int) Math.min(position.inDoubt(), advanced.reached().sequence() - position.sequence);
        position.sequence = advanced.reached().sequence();
        position.stamp = advanced.reached().stamp();
        if (position.head > position.doubt.size() / 2) {
            position.doubt.removeElements(0, position.head);
            position.head = 0;
        }
    }

    void set(Change.Switched change) {
        if (change.switched()) {
            switched.add(change.channel());
        } else {
            switched.remove(change.channel());
        }
    }

    void forget(String channel) {
        switched.remove(channel);
        positions.values().removeIf(position -> position.link.channel().equals(channel));
    }

    public List<Position> positionsOf(String channel) {
        return positions.values().stream()
                .filter(position -> position.link.channel().equals(channel))
                .toList();
    }

    public Position get(long id) {
        return positions.get(id);
    }

    public long nextId() {
        return lastId + 1;
    }

    /** Whether the channel is not as it was when it was defined: a sender started, or a receiver stopped. */
    public boolean isSwitched(String channel) {
        return switched.contains(channel);
    }

    void describe(Consumer<Change> records) {
        switched.forEach(channel -> records.accept(new Change.Switched(channel, true)));
        for (Position at : positions.values()) {
            records.accept(new Change.Linked(at.id(), at.link.channel(), at.peer(), at.peerStore(), at.reached()));
            if (at.inDoubt() > 0) {
                LongArrayList keys = new LongArrayList(at.doubt.subList(at.head, at.doubt.size()));
                records.accept(new Change.Dispatched(at.id(), at.doubtQueue, at.doubtStamp, keys));
            }
        }
    }
}
