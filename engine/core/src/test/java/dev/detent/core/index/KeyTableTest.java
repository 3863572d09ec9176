package dev.detent.core.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.ARRAY;
import static org.assertj.core.api.InstanceOfAssertFactories.MAP;

import java.util.Objects;
import org.junit.jupiter.api.Test;

class KeyTableTest {
    private static final int HASH = 7;

    private final Backlog backlog = new Backlog(new Footprint());
    private final KeyTable table = new KeyTable(backlog);

    @Test
    void nothingIsLeftOfAHashOnceASearchHasFoundAllOfItsEntriesGone() {
        long first = add(1);
        long second = add(2);
        backlog.remove(backlog.get(first));
        assertThat(table.ceilingInLane(HASH, first)).isEqualTo(second);
        backlog.remove(backlog.get(second));

        assertThat(table.ceilingInLane(HASH, first)).isEqualTo(KeyTable.NONE);

        assertThat(table.bytes()).isEqualTo(KeyTable.SHARD_BYTES);
        // What the table has stopped counting shows only in its fields.
        assertThat(table)
                .extracting("shards", ARRAY)
                .filteredOn(Objects::nonNull)
                .singleElement()
                .extracting("runs", MAP)
                .isEmpty();
        long third = add(3);
        assertThat(table.ceilingInLane(HASH, first)).isEqualTo(third);
    }

    private long add(long order) {
        long key = Backlog.key(4, order);
        backlog.add(key, order, Entry.NEVER, false, false);
        table.add(HASH, key);
        return key;
    }
}
