package dev.detent.core.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowTableTest {
    private record Row(Page page, int slot) {
        long key() {
            return page.key(slot);
        }

        int value() {
            assertThat(page.getLong(slot, 0)).isEqualTo(-page.getInt(slot, 0));
            return page.getInt(slot, 0);
        }

        void set(int value) {
            page.setInt(slot, 0, value);
            page.setLong(slot, 0, -value);
        }
    }

    private record Frozen(Supplier<Row> rows, Map<Long, Integer> expected) {}

    private final Footprint footprint = new Footprint();
    private final RowTable<Row> table = new RowTable<>(new RowTable.Layout<>(1, 1, Row::new), footprint);
    private final TreeMap<Long, Integer> model = new TreeMap<>();
    private final TreeSet<Long> attached = new TreeSet<>();
    private long lastKey;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void agreesWithASortedMapAndKeepsEachFrozenViewAsItWas(long seed) {
        Random random = new Random(seed);
        List<Frozen> frozen = new ArrayList<>();
        for (int step = 0; step < 30_000; step++) {
            boolean growing = step / 7500 % 2 == 0;
            if (random.nextInt(10) < (growing ? 7 : 1)) {
                append(random.nextInt(8) == 0 ? random.nextInt(2, 50) : 1, step);
            } else if (!model.isEmpty()) {
                change(random, step);
            }
            long probe = random.nextLong(lastKey + 3);
            assertThat(table.find(probe) != null).isEqualTo(model.containsKey(probe));
            assertThat(keyOf(table.ceiling(probe))).isEqualTo(model.ceilingKey(probe));
            assertThat(keyOf(table.attachedCeiling(probe))).isEqualTo(attached.ceiling(probe));
            assertThat(table.size()).isEqualTo(model.size());
            if (random.nextInt(1000) == 0) {
                frozen.add(new Frozen(table.freeze(), new TreeMap<>(model)));
            }
        }
        table.clear();

        assertThat(footprint.bytes()).isZero();
        assertThat(frozen).isNotEmpty();
        for (Frozen view : frozen) {
            List<Map.Entry<Long, Integer>> rows = new ArrayList<>();
            for (Row row; (row = view.rows.get()) != null; ) {
                rows.add(Map.entry(row.key(), row.value()));
            }
            assertThat(rows).isEqualTo(List.copyOf(view.expected.entrySet()));
        }
    }

    @Test
    void stragglersDoNotKeepTheMemoryOfTheirNeighbours() {
        for (int i = 0; i < 100_000; i++) {
            append(1, i);
        }
        long full = footprint.bytes();
        for (long key = 1; key <= lastKey; key++) {
            if (key % 500 != 0) {
                remove(key);
            }
        }
        assertThat(footprint.bytes()).isLessThan(full / 20);
    }

    @Test
    void aColumnOfZerosTakesNoMemory() {
        for (int i = 0; i < 100_000; i++) {
            append(1, 0);
        }
        long keysAlone = footprint.bytes();
        assertThat(keysAlone).isLessThan(9 * 100_000);

        table.find(50_000).set(7);
        assertThat(table.find(50_000).value()).isEqualTo(7);
        assertThat(table.find(50_001).value()).isZero();
        assertThat(footprint.bytes() - keysAlone).isEqualTo(1024 * (Long.BYTES + Integer.BYTES));
    }

    @Test
    void refusesAKeyThatDoesNotRise() {
        table.append(5);
        assertThatIllegalStateException().isThrownBy(() -> table.append(5));
    }

    private void append(int gap, int value) {
        lastKey += gap;
        table.append(lastKey).set(value);
        model.put(lastKey, value);
    }

    private void change(Random random, int value) {
        long key = switch (random.nextInt(4)) {
            case 0 -> model.firstKey();
            case 1 -> model.lastKey();
            default -> model.ceilingKey(random.nextLong(model.lastKey() + 1));
        };
        Row row = table.find(key);
        assertThat(row.value()).isEqualTo(model.get(key));
        if (random.nextInt(3) > 0) {
            remove(key);
        } else {
            row.set(value);
            model.put(key, value);
            row.page.attach(row.slot, new byte[1]);
            attached.add(key);
        }
    }

    private void remove(long key) {
        Row row = table.find(key);
        table.remove(row.page, row.slot);
        model.remove(key);
        attached.remove(key);
    }

    private static Long keyOf(Row row) {
        return row == null ? null : row.key();
    }
}
