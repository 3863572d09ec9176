package dev.detent.store.jdbc.table;

import static dev.detent.store.Rig.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.store.Log;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowBuilderTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void rowsFormAChainThatGivesEachBatchBackAtItsPosition(int seed) {
        Random random = new Random(seed);
        RowBuilder gathering = new RowBuilder(RowBuilder.FIRST_POSITION, 3 * Row.MAX_BYTES, 1);
        Map<Long, ByteBuffer> added = new LinkedHashMap<>();
        List<RowBuilder.Taken> rows = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            // Lengths that end within a few bytes of a row's end are the hard ones.
            int length = random.nextBoolean()
                    ? random.nextInt(9)
                    : Row.MAX_BYTES * (1 + random.nextInt(2)) - random.nextInt(20);
            ByteBuffer batch = ByteBuffer.wrap(bytes(i, length));
            added.put(gathering.nextPosition(), batch);
            gathering.add(batch);
            if (random.nextInt(3) == 0) {
                rows.add(gathering.take());
            }
        }
        while (gathering.bytesHeld() > 0) {
            rows.add(gathering.take());
        }

        Map<Long, ByteBuffer> found = new LinkedHashMap<>();
        BatchAssembler assembly = new BatchAssembler();
        long expected = RowBuilder.FIRST_POSITION;
        for (RowBuilder.Taken taken : rows) {
            Row row = taken.row();
            assertThat(row.position()).isEqualTo(expected);
            assertThat(row.payload().length).isBetween(1, Row.MAX_BYTES);
            long[] end = {0};
            boolean sound = assembly.feed(row, 0, (position, batch) -> {
                found.put(position, batch);
                end[0] = position + batch.remaining();
                assertThat(Log.segmentOf(position)).isEqualTo(Log.segmentOf(row.position()));
            });
            assertThat(sound).isTrue();
            assertThat(taken.batchEnd()).isEqualTo(end[0]);
            expected = row.next();
        }
        assertThat(expected).isEqualTo(gathering.end());
        assertThat(found).isEqualTo(added);
    }
}
