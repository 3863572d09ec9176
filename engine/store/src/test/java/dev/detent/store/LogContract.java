package dev.detent.store;

import static dev.detent.store.Rig.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every {@link Log} must do. */
public abstract class LogContract {
    protected Rig rig;
    protected Log log;

    /** The owner of a new log, which is open. */
    protected abstract Rig openRig() throws IOException;

    @BeforeEach
    void open() throws IOException {
        rig = openRig();
        log = rig.log;
    }

    @AfterEach
    void close() throws IOException {
        log.close();
    }

    @Test
    void startsEmpty() {
        assertThat(rig.batches).isEmpty();
        assertThat(rig.ownership.checkpoint()).isZero();
        assertThat(rig.ownership.epoch()).isPositive();
        assertThat(log.durablePosition()).isZero();
        assertThat(log.nextPosition()).isPositive();
        assertThat(log.segments()).isEmpty();
        assertThat(log.isFull()).isFalse();
    }

    @Test
    void onlyAppendMovesTheNextPositionAndABatchStaysInOneSegment() {
        for (int i = 0; i < 100; i++) {
            int length = 1 + rig.random.nextInt(log.segmentBytes() / 4);
            long position = rig.append(bytes(i, length));
            long next = log.nextPosition();
            rig.flushPast(position);
            assertThat(log.nextPosition()).isEqualTo(next).isGreaterThanOrEqualTo(position + length);
            assertThat(log.durablePosition()).isEqualTo(position + length);
            assertThat(Log.segmentOf(position + length)).isEqualTo(Log.segmentOf(position));
            assertThat(log.segments()).isSorted().endsWith(Log.segmentOf(position));
        }
    }

    @Test
    void copiesJustWhatRemainsOfTheBuffer() {
        byte[] source = {1, 2, 3, 4, 5};
        ByteBuffer buffer = ByteBuffer.wrap(source, 1, 3);
        long position = log.nextPosition();
        log.append(buffer);
        Arrays.fill(source, (byte) 0);
        rig.flushPast(position);
        assertThat(buffer.position()).isOne();
        assertThat(rig.read(List.of(new Log.Extent(position, 3)))).containsExactly(new byte[] {2, 3, 4});
    }

    @Test
    void readsExtentsInTheOrderAskedEvenIfTheyOverlap() {
        Map<Log.Extent, byte[]> expected = new HashMap<>();
        for (int i = 0; i < 200; i++) {
            byte[] batch = bytes(i, 1 + rig.random.nextInt(700));
            long position = rig.append(batch);
            int from = rig.random.nextInt(batch.length);
            expected.put(new Log.Extent(position, batch.length), batch);
            expected.put(new Log.Extent(position + from, 1), new byte[] {batch[from]});
        }
        rig.store(bytes(0, 1));
        List<Log.Extent> extents = new ArrayList<>(expected.keySet());
        Collections.shuffle(extents, rig.random);
        assertThat(rig.read(extents))
                .containsExactlyElementsOf(extents.stream().map(expected::get).toList());
    }

    @Test
    void aBatchCanBeLargerThanASegment() {
        rig.store(bytes(0, 10));
        byte[] large = bytes(1, 20 * log.segmentBytes() + 3);
        long position = rig.store(large);
        assertThat(rig.read(List.of(new Log.Extent(position, large.length)))).containsExactly(large);
        assertThat(Log.segmentOf(log.nextPosition())).isEqualTo(Log.segmentOf(position) + 1);
    }

    @Test
    void aReadOutlivesTheReleaseOfItsSegment() {
        long position = rig.store(bytes(0, 100));
        rig.fillTo(2);
        assertThat(rig.checkpoint()).isTrue();
        List<byte[]> result = new ArrayList<>();
        log.read(List.of(new Log.Extent(position, 100)), result::addAll);
        log.release(1);
        Rig.drain(rig.background);
        assertThat(result).isEmpty();
        assertThat(log.segments()).containsExactly(2);
        rig.await(() -> !result.isEmpty());
        assertThat(result).containsExactly(bytes(0, 100));
    }

    @Test
    void takesOneCheckpointAtATime() {
        rig.store(bytes(0, 10));
        log.checkpoint(log.durablePosition(), Collections.emptyIterator());
        assertThat(rig.checkpoints).isEmpty();
        assertThatIllegalStateException().isThrownBy(rig::checkpoint);
        rig.await(() -> !rig.checkpoints.isEmpty());
        assertThat(rig.checkpoints).containsExactly(true);
    }

    @Test
    void refusesCallsThatBreakTheContract() {
        rig.fillTo(2);
        long pending = rig.append(bytes(0, 10));
        assertThatIllegalArgumentException().isThrownBy(() -> rig.append(new byte[0]));
        assertThatIllegalArgumentException().isThrownBy(() -> rig.read(List.of(new Log.Extent(pending, 10))));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> log.checkpoint(pending + 10, Collections.emptyIterator()));
        assertThatIllegalArgumentException().isThrownBy(() -> log.release(1));
        rig.checkpoint();
        assertThatIllegalArgumentException().isThrownBy(() -> log.release(2));
        log.release(1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> rig.read(List.of(new Log.Extent(Log.startOf(1) + 100, 1))));
    }

    @Test
    void closeMakesAllDurableAndNothingFollows() throws IOException {
        long first = rig.store(bytes(0, 10));
        List<byte[]> result = new ArrayList<>();
        log.read(List.of(new Log.Extent(first, 10)), result::addAll);
        log.checkpoint(log.durablePosition(), Collections.emptyIterator());
        rig.append(bytes(1, 10));
        log.flush();
        long last = rig.append(bytes(2, 10));
        rig.progressEvents = 0;
        log.close();
        rig.settle();
        assertThat(log.durablePosition()).isEqualTo(last + 10);
        assertThat(result).isEmpty();
        assertThat(rig.checkpoints).isEmpty();
        assertThat(rig.losses).isEmpty();
        assertThat(rig.progressEvents).isZero();
        assertThatIllegalStateException().isThrownBy(() -> rig.append(bytes(3, 10)));
    }
}
