package dev.detent.store.file;

import static dev.detent.store.Rig.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.store.FolderDisk;
import dev.detent.store.Log;
import dev.detent.store.Rig;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real threads on real files, closed each time in the midst of their work. */
class ThreadedFileLogTest {
    private final List<ExecutorService> threads =
            Stream.generate(Executors::newSingleThreadExecutor).limit(3).toList();
    private final BlockingQueue<Runnable> owner = new LinkedBlockingQueue<>();
    private final NavigableMap<Long, byte[]> history = new TreeMap<>();
    private final Random random = new Random(1);
    private int reads;

    @AfterEach
    void stop() {
        threads.forEach(ExecutorService::shutdownNow);
    }

    @Test
    void keepsEveryBatch(@TempDir Path folder) throws Exception {
        var workers = new Workers(owner::add, threads.get(0), threads.get(1), threads.get(2));
        for (int life = 0; life < 8; life++) {
            Rig rig = new Rig(
                            life,
                            it -> new FileLog(new FolderDisk(folder), 64 << 10, workers, System::nanoTime, it.random))
                    .open();
            var expected = history.tailMap(rig.ownership.checkpoint());
            assertThat(rig.batches.keySet()).isEqualTo(expected.keySet());
            assertThat(rig.batches.values().toArray())
                    .isEqualTo(expected.values().toArray());
            try (Log log = rig.log) {
                work(rig, log);
            }
            assertThat(rig.losses).isEmpty();
        }
        assertThat(reads).isPositive();
    }

    private void work(Rig rig, Log log) throws InterruptedException {
        long checkpoint = 0;
        for (int i = 0; i < 400 && rig.losses.isEmpty(); i++) {
            byte[] batch = bytes(i, 1 + random.nextInt(i % 50 == 0 ? 200_000 : 3000));
            long position = rig.append(batch);
            history.put(position, batch);
            log.flush();
            if (i % 7 == 0) {
                while (log.durablePosition() < position && rig.losses.isEmpty()) {
                    owner.take().run();
                }
                log.read(List.of(new Log.Extent(position, batch.length)), result -> {
                    assertThat(result).containsExactly(batch);
                    reads++;
                });
            }
            if (checkpoint == 0 || rig.checkpoints.remove(true)) {
                rig.releaseBelow(Log.segmentOf(checkpoint));
                checkpoint = log.durablePosition();
                log.checkpoint(checkpoint, List.of(ByteBuffer.wrap(batch)).iterator());
            }
        }
    }
}
