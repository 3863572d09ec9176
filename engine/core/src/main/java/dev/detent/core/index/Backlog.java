package dev.detent.core.index;

import dev.detent.wire.message.Header;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The entries of one queue, in a lane for each priority. A key holds the lane, then the order of commit. */
public final class Backlog {
    static final int LANES = Header.MAX_PRIORITY + 1;

    private static final int LANE_SHIFT = 59;
    /** An order is an engine time and a count within that millisecond, so an entry knows its age at no cost. */
    private static final int TIME_SHIFT = 16;

    /** How many entries of a lane {@link #longestWaitingSince} looks at. */
    private static final int AGES_AT_MOST = 16 * 1024;

    /** Its place with its holder, and the record that will settle it. That cannot be refused. */
    public static final int HELD_BYTES = 96;

    private final Footprint footprint;

    @SuppressWarnings("unchecked")
    private final @Nullable RowTable<Entry>[] lanes = (RowTable<Entry>[]) new RowTable<?>[LANES];

    /** A bit for each lane that has entries. */
    private int occupied;

    /** For each lane, its entries that are not available. */
    private final int[] unavailable = new int[LANES];

    private int size;
    private int held;
    private int delayed;
    private int aside;
    private long lastOrder;

    public Backlog(Footprint footprint) {
        this.footprint = footprint;
    }

    public static long key(int priority, long order) {
        return firstKeyOf(Header.MAX_PRIORITY - priority) | order;
    }

    public static long orderOf(long key) {
        return key - firstKeyOf(laneOf(key));
    }

    public static int priorityOf(long key) {
        return Header.MAX_PRIORITY - laneOf(key);
    }

    /** The engine time at which the entry was committed. */
    public static long timeOf(long key) {
        return orderOf(key) >>> TIME_SHIFT;
    }

    public static long firstOrderAt(long time) {
        return time << TIME_SHIFT;
    }

    /** A key above all of this one's priority, and not above any of a lower priority. */
    public static long endOfLane(long key) {
        return firstKeyOf(laneOf(key) + 1);
    }

    static int laneOf(long key) {
        return (int) (key >>> LANE_SHIFT);
    }

    static long firstKeyOf(int lane) {
        return (long) lane << LANE_SHIFT;
    }

    public Entry add(long key, long message, long expiresAt, boolean durable, boolean grouped) {
        int lane = laneOf(key);
        if (lanes[lane] == null) {
            lanes[lane] = new RowTable<>(Entry.LAYOUT, footprint);
        }
        Entry entry = lane(lane).append(key);
        entry.initialise(message, expiresAt, durable, grouped);
        occupied |= 1 << lane;
        lastOrder = Math.max(lastOrder, orderOf(key));
        size++;
        return entry;
    }

    public void remove(Entry entry) {
        int lane = laneOf(entry.key());
        if (entry.isHeld()) {
            release(entry);
        }
        endWaits(entry);
        size--;
        lane(lane).remove(entry.page, entry.slot);
        if (lane(lane).size() == 0) {
            occupied &= ~(1 << lane);
        }
    }

    public void clear() {
        for (RowTable<Entry> lane : lanes) {
            if (lane != null) {
                lane.clear();
            }
        }

        Arrays.fill(unavailable, 0);
        occupied = 0;
        footprint.add(Footprint.Part.TRANSACTIONS, (long) -HELD_BYTES * held);
        size = 0;
        held = 0;
        delayed = 0;
        aside = 0;
    }

    public void delay(Entry entry, long until) {
        countIfAvailable(entry, +1);
        entry.delayUntil(until);
        delayed++;
    }

    public void endDelay(Entry entry) {
        if (entry.isDelayed()) {
            entry.endDelay();
            countIfAvailable(entry, -1);
            delayed--;
        }
    }

    public void hold(Entry entry) {
        endWaits(entry);
        countIfAvailable(entry, +1);
        entry.setHeld(true);
        held++;
        footprint.add(Footprint.Part.TRANSACTIONS, HELD_BYTES);
    }

    public void release(Entry entry) {
        entry.setHeld(false);
        countIfAvailable(entry, -1);
        held--;
        footprint.add(Footprint.Part.TRANSACTIONS, -HELD_BYTES);
    }

    public void setAside(Entry entry, boolean isAside) {
        countIfAvailable(entry, +1);
        entry.setAside(isAside);
        countIfAvailable(entry, -1);
        aside += isAside ? 1 : -1;
    }

    private void endWaits(Entry entry) {
        endDelay(entry);
        if (entry.isSetAside()) {
            setAside(entry, false);
        }
    }

    /** Called before a change of state that takes an entry out of reach, and after one that may bring it back. */
    private void countIfAvailable(Entry entry, int change) {
        if (entry.isAvailable()) {
            unavailable[laneOf(entry.key())] += change;
            entry.page.countUnavailable(change);
        }
    }

    public @Nullable Entry find(long key) {
        RowTable<Entry> lane = laneOf(key) < LANES ? lanes[laneOf(key)] : null;
        return lane == null ? null : lane.find(key);
    }

    public Entry get(long key) {
        Entry entry = find(key);
        if (entry == null) {
            throw new IllegalStateException("Entry " + key + " is not in its queue");
        }
        return entry;
    }

    /** The first entry whose key is at least this. */
    public @Nullable Entry ceiling(long key) {
        for (int lane = nextLane(laneOf(key)); lane < LANES; lane = nextLane(lane + 1)) {
            Entry entry = lane(lane).ceiling(key);
            if (entry != null) {
                return entry;
            }
        }
        return null;
    }

    /** A key up to which a reader can pass from an entry that is not available, without missing one that is. */
    public static long endOfUnavailableRun(Entry entry) {
        return entry.page.isAllUnavailable() ? entry.page.lastKey() : entry.key();
    }

    /** Visits each entry in the order of delivery. The visitor may add or remove none. */
    public void forEach(Consumer<Entry> visitor) {
        for (Entry entry = ceiling(0); entry != null; entry = ceiling(entry.key() + 1)) {
            visitor.accept(entry);
        }
    }

    /** A frozen reader for each lane that has entries. */
    public List<Supplier<@Nullable Entry>> freeze() {
        List<Supplier<@Nullable Entry>> frozen = new ArrayList<>();
        for (int lane = nextLane(0); lane < LANES; lane = nextLane(lane + 1)) {
            frozen.add(lane(lane).freeze());
        }
        return frozen;
    }

    public int size() {
        return size;
    }

    /** Its entries, but for those that are set aside. */
    public int depth() {
        return size - aside;
    }

    public int aside() {
        return aside;
    }

    public int held() {
        return held;
    }

    public int delayed() {
        return delayed;
    }

    /** The entries of at least this priority that are available. */
    public int availableFrom(int priority) {
        int count = 0;
        for (int lane = nextLane(0); lane <= Header.MAX_PRIORITY - priority; lane = nextLane(lane + 1)) {
            count += lane(lane).size() - unavailable[lane];
        }
        return count;
    }

    /** The key of the entry that was committed first. There must be one. */
    public long oldestKey() {
        long oldest = Objects.requireNonNull(ceiling(0)).key();
        for (Entry first = ceiling(0); first != null; first = ceiling(endOfLane(first.key()))) {
            oldest = orderOf(first.key()) < orderOf(oldest) ? first.key() : oldest;
        }
        return oldest;
    }

    /**
     * The earliest {@link Entry#waitingSince}, or {@code now} if none is earlier. Without delivery delays, the first entry
     * of each lane tells. With them the search is bounded, and passes over whole pages that are not yet due.
     */
    public long longestWaitingSince(long now) {
        long earliest = now;
        for (int lane = nextLane(0); lane < LANES; lane = nextLane(lane + 1)) {
            Entry entry = lane(lane).ceiling(0);
            for (int seen = 0; entry != null && timeOf(entry.key()) < earliest && seen < AGES_AT_MOST; seen++) {
                earliest = Math.min(earliest, entry.waitingSince());
                entry = lane(lane).ceiling((entry.page.isAllScheduled() ? entry.page.lastKey() : entry.key()) + 1);
            }
        }
        return earliest;
    }

    /** The highest order that an entry here has had. */
    public long lastOrder() {
        return lastOrder;
    }

    /** The first lane from this one on that has entries; {@link #LANES} or more if none has. */
    int nextLane(int from) {
        return from + Integer.numberOfTrailingZeros(occupied >>> from);
    }

    Footprint footprint() {
        return footprint;
    }

    RowTable<Entry> lane(int lane) {
        return Objects.requireNonNull(lanes[lane]);
    }
}
