package dev.detent.core.body;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.core.index.Footprint;
import dev.detent.core.index.MessageIndex;
import dev.detent.core.index.StoredMessage;
import dev.detent.core.journal.Journal;
import dev.detent.core.journal.Storage;
import it.unimi.dsi.fastutil.longs.LongList;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BodyLoaderTest {
    private static final byte[] BODY = {1, 2, 3};

    private final OneBatch storage = new OneBatch();
    private final MessageIndex messages = new MessageIndex(new Footprint());

    @Test
    void allThatWasWantedIsThereEvenIfSomeWasEvictedDuringTheRead() {
        Journal journal = new Journal(storage);
        for (long number = 1; number <= 2; number++) {
            messages.add(number, journal.writeBody(BODY), BODY.length, 0, 0, StoredMessage.NO_GROUP);
        }
        journal.seal();
        messages.cache(messages.get(1), BODY);
        List<byte[]> found = new ArrayList<>();

        new BodyLoader(messages, storage, message -> "").load(() -> LongList.of(1, 2), () -> {
            found.add(messages.get(1).cachedBody());
            found.add(messages.get(2).cachedBody());
        });
        messages.evict(messages.get(1));
        storage.answer.run();

        assertThat(found).containsExactly(BODY, BODY);
    }

    /** Holds one batch, and answers a read when it is told to. */
    private static final class OneBatch implements Storage {
        private byte[] batch;
        private Runnable answer;

        @Override
        public long nextPosition() {
            return 0;
        }

        @Override
        public void append(ByteBuffer bytes) {
            batch = new byte[bytes.remaining()];
            bytes.get(batch);
        }

        @Override
        public long durablePosition() {
            return batch.length;
        }

        @Override
        public boolean isFull() {
            return false;
        }

        @Override
        public long room() {
            return Long.MAX_VALUE;
        }

        @Override
        public void seekRoom(int bytes) {}

        @Override
        public void read(long[] positions, int[] lengths, Consumer<List<byte[]>> result) {
            answer = () -> result.accept(IntStream.range(0, positions.length)
                    .mapToObj(i -> Arrays.copyOfRange(batch, (int) positions[i], (int) positions[i] + lengths[i]))
                    .toList());
        }
    }
}
