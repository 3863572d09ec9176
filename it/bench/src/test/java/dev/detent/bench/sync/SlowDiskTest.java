package dev.detent.bench.sync;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.detent.bench.process.Jvm;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SlowDiskTest {
    @TempDir
    Path folder;

    @Test
    void delaysAndCountsEachKindOfSync() throws Exception {
        SlowDisk disk = new SlowDisk(Duration.ofMillis(50), folder);

        Process syncer = Jvm.command(
                        List.of(disk.jvmFlag()),
                        Jvm.CLASS_PATH,
                        Syncer.class,
                        folder.resolve("file").toString())
                .start();

        assertThat(Long.parseLong(syncer.inputReader().readLine())).isGreaterThanOrEqualTo(200_000_000);
        assertThat(syncer.waitFor()).isZero();
        assertThat(disk.syncs()).isEqualTo(4);
    }

    @Test
    void noticesSendsThatDidNotWaitForADelayedSync() throws IOException {
        SlowDisk disk = new SlowDisk(Duration.ofMillis(1), folder);
        disk.requireFelt("a broker", 10, 10, 1100);

        assertThatIllegalStateException().isThrownBy(() -> disk.requireFelt("a broker", 10, 9, 1100));
        assertThatIllegalStateException().isThrownBy(() -> disk.requireFelt("a broker", 10, 10, 900));
    }

    /** Syncs in each way, and prints the nanoseconds that it took. */
    static final class Syncer {
        private Syncer() {}

        public static void main(String[] arguments) throws IOException {
            try (FileChannel channel = FileChannel.open(Path.of(arguments[0]), CREATE, READ, WRITE);
                    RandomAccessFile file = new RandomAccessFile(arguments[0], "rw");
                    AsynchronousFileChannel asynchronous = AsynchronousFileChannel.open(Path.of(arguments[0]), WRITE)) {
                long start = System.nanoTime();
                channel.force(false);
                asynchronous.force(false);
                channel.map(FileChannel.MapMode.READ_WRITE, 0, 8).force();
                file.getFD().sync();
                System.out.println(System.nanoTime() - start);
            }
        }
    }
}
