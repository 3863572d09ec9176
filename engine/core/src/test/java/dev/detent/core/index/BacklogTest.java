package dev.detent.core.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BacklogTest {
    private final Backlog backlog = new Backlog(new Footprint());
    private final Cursor cursor = new Cursor(backlog);
    private final TreeSet<Long> available = new TreeSet<>();
    private final TreeSet<Long> held = new TreeSet<>();

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void aCursorAlwaysLeadsToTheFirstAvailableEntry(long seed) {
        Random random = new Random(seed);
        for (int order = 1; order <= 20_000; order++) {
            long probe = Backlog.key(random.nextInt(10), random.nextInt(order));
            Long someHeld = held.ceiling(probe);
            int choice = random.nextInt(10);
            if (choice < (order / 2500 % 2 == 0 ? 4 : 1)) {
                long key = Backlog.key(random.nextInt(10), order);
                backlog.add(key, order, Entry.NEVER, true, false);
                available.add(key);
            } else if (choice < 7) {
                holdNext();
            } else if (someHeld != null) {
                letGo(someHeld, choice == 7);
            }
            assertThat(backlog.size()).isEqualTo(available.size() + held.size());
            assertThat(backlog.held()).isEqualTo(held.size());
            Entry found = backlog.ceiling(probe);
            assertThat(found == null ? Long.MAX_VALUE : found.key())
                    .isEqualTo(Math.min(ceiling(available, probe), ceiling(held, probe)));
        }
    }

    @Test
    void keysSortByPriorityAndThenByOrder() {
        assertThat(Backlog.key(9, 1_000_000)).isLessThan(Backlog.key(8, 1)).isNotNegative();
        assertThat(Backlog.key(0, 1)).isPositive().isLessThan(Backlog.key(0, 2));
        assertThat(Backlog.orderOf(Backlog.key(3, 77))).isEqualTo(77);
    }

    @Test
    void aHugeDeliveryCountLeavesTheFlagsAlone() {
        backlog.add(1, 1, Entry.NEVER, false, false);
        Entry entry = backlog.get(1);
        entry.setCounts(Integer.MAX_VALUE, 0);
        assertThat(entry.deliveries()).isEqualTo((1 << 27) - 1);
        assertThat(entry.isHeld() || entry.isDurable()).isFalse();
    }

    private void holdNext() {
        Entry entry;
        while ((entry = cursor.peek()) != null && entry.isHeld()) {
            cursor.skipThrough(Backlog.endOfUnavailableRun(entry));
        }
        assertThat(entry == null ? null : entry.key()).isEqualTo(available.pollFirst());
        if (entry != null) {
            assertThat(entry.message()).isEqualTo(Backlog.orderOf(entry.key()));
            backlog.hold(entry);
            cursor.pass(entry.key());
            held.add(entry.key());
        }
    }

    private void letGo(long key, boolean returned) {
        held.remove(key);
        if (returned) {
            backlog.release(backlog.get(key));
            cursor.revisit(key);
            available.add(key);
        } else {
            backlog.remove(backlog.get(key));
        }
    }

    private static long ceiling(NavigableSet<Long> keys, long probe) {
        Long key = keys.ceiling(probe);
        return key == null ? Long.MAX_VALUE : key;
    }
}
