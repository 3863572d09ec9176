package dev.detent.core.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeadlinesTest {
    private record Due(long time, long queue, long key) {}

    private final Footprint footprint = new Footprint();
    private final Deadlines deadlines = new Deadlines(footprint);
    private final TreeSet<Due> model =
            new TreeSet<>(Comparator.comparingLong(Due::time).thenComparingLong(Due::key));

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void yieldsTheEarliestAndGivesItsMemoryBack(long seed) {
        Random random = new Random(seed);
        for (int key = 0; key < 20_000; key++) {
            if (key == 5000) {
                deadlines.clear();
                model.clear();
            } else if (model.isEmpty() || random.nextInt(3) > 0) {
                Due due = new Due(random.nextInt(5000), key % 4, key);
                deadlines.add(due.time, due.queue, due.key);
                model.add(due);
            } else {
                removeFirst();
            }
            assertThat(deadlines.size()).isEqualTo(model.size());
        }
        while (!model.isEmpty()) {
            removeFirst();
        }
        assertThat(deadlines.firstTime()).isEqualTo(Long.MAX_VALUE);
        assertThat(footprint.bytes()).isBetween(0L, 2048L);
    }

    @Test
    void sweepsOutWhatHasGoneALittleAtATimeAndKeepsTheRestInOrder() {
        Random random = new Random(1);
        int[] tests = {0};
        Deadlines.Presence presence = (queue, key) -> {
            tests[0]++;
            return queue == 0;
        };
        for (int key = 0; key < 200_000; key++) {
            Due due = new Due(random.nextInt(50_000), key < 20_000 || key % 100 == 0 ? 0 : 1, key);
            deadlines.add(due.time, due.queue, due.key);
            if (due.queue == 0) {
                model.add(due);
            }
            tests[0] = 0;
            deadlines.sweepIfOver(model.size(), presence);
            assertThat(tests[0]).isLessThanOrEqualTo(DeadlineHeap.MOST_CAPACITY);
        }
        assertThat(deadlines.size()).isLessThan(3 * model.size());

        while (!model.isEmpty()) {
            if (deadlines.firstQueue() == 0) {
                removeFirst();
            } else {
                deadlines.removeFirst();
            }
        }
    }

    private void removeFirst() {
        Due first = new Due(deadlines.firstTime(), deadlines.firstQueue(), deadlines.firstKey());
        assertThat(first.time).isEqualTo(model.first().time);
        assertThat(model.ceiling(first)).isEqualTo(first);
        model.remove(first);
        deadlines.removeFirst();
    }
}
