package dev.detent.store;

import static dev.detent.store.Rig.bytes;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The contract on real files, and what only real files can show. */
class FolderDiskTest extends LogContract {
    @TempDir
    Path temp;

    private Path folder() {
        return temp.resolve("new/data");
    }

    @Override
    protected Rig openRig() throws IOException {
        return Rig.on(new FolderDisk(folder()), 1, Rig.SEGMENT_BYTES).open();
    }

    @Test
    void isForTheOwnerAlone() throws IOException {
        rig.store(bytes(0, 10));
        rig.checkpoint();
        assertThat(Files.getPosixFilePermissions(folder())).isEqualTo(PosixFilePermissions.fromString("rwx------"));
        for (String name : new FolderDisk(folder()).list()) {
            assertThat(Files.getPosixFilePermissions(folder().resolve(name)))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
    }

    @Test
    void aReaderAndAnEngineKeepEachOtherOut() throws IOException {
        assertThatThrownBy(() -> FolderDisk.readOnly(folder()).lock()).isInstanceOf(FolderLockedException.class);

        Path stopped = temp.resolve("stopped");
        new FolderDisk(stopped).lock().close();
        var reader = FolderDisk.readOnly(stopped).lock();
        try (reader) {
            assertThatThrownBy(() -> new FolderDisk(stopped).lock()).isInstanceOf(FolderLockedException.class);
        }
    }

    @Test
    void aReaderMakesNoLockFile() throws IOException {
        Path copy = Files.createDirectory(temp.resolve("copy"));
        FolderDisk.readOnly(copy).lock().close();
        assertThat(copy).isEmptyDirectory();
    }

    @Test
    void refusedAttemptsInThisProcessDoNotLetAnotherProcessIn() throws Exception {
        Path link = Files.createSymbolicLink(temp.resolve("link"), folder());
        for (Path path : List.of(folder(), link)) {
            assertThatThrownBy(() -> Rig.open(new FolderDisk(path)))
                    .isInstanceOf(FolderLockedException.class)
                    .hasMessageContainingAll(path.toString(), "this process", "Stop that engine");
        }
        URL[] classes = {FolderDisk.class.getProtectionDomain().getCodeSource().getLocation()};
        try (var loader = new URLClassLoader(classes, null)) {
            Class<?> type = loader.loadClass(FolderDisk.class.getName());
            Object disk = type.getConstructor(Path.class).newInstance(folder());
            assertThatThrownBy(() -> type.getMethod("lock").invoke(disk))
                    .cause()
                    .hasMessageContaining("this process");
        }
        assertThat(lockInAnotherProcess()).contains("in use by another engine in another process");
        log.close();
        assertThat(lockInAnotherProcess()).endsWith("locked");
        openRig().log.close();
    }

    private String lockInAnotherProcess() throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Locker.class.getName(),
                        folder().toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        process.waitFor();
        return output;
    }

    static final class Locker {
        private Locker() {}

        public static void main(String[] args) throws IOException {
            new FolderDisk(Path.of(args[0])).lock().close();
            System.out.print("locked");
        }
    }

    @Test
    void anInterruptedCallerDoesNoHarmAndStaysInterrupted() throws IOException {
        Thread.currentThread().interrupt();
        try {
            rig.fillTo(2);
            rig.checkpoint(bytes(0, 10));
            long position = rig.store(bytes(1, 10));
            log.close();
            Rig next = openRig();
            assertThat(next.read(List.of(new Log.Extent(position, 10)))).containsExactly(bytes(1, 10));
            next.log.close();
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void interruptsInTheMidstOfTransfersDoNoHarm() throws Exception {
        var work = new FutureTask<Void>(() -> {
            try (Disk.Handle file = new FolderDisk(folder()).create("file")) {
                for (int i = 0; i < 100; i++) {
                    byte[] written = bytes(i, 100_000);
                    file.write(i, ByteBuffer.wrap(written));
                    file.sync();
                    ByteBuffer read = ByteBuffer.allocate(written.length);
                    file.read(i, read);
                    assertThat(read.array()).isEqualTo(written);
                }
            }
            return null;
        });
        var thread = new Thread(work);
        thread.start();
        while (thread.isAlive()) {
            thread.interrupt();
            thread.join(1);
        }
        work.get();
    }

    @Test
    void aFolderThatIsMovedAwayIsNotTakenForAFullDisk() throws IOException {
        rig.store(bytes(0, Rig.SEGMENT_BYTES));
        Path elsewhere = Files.move(folder(), temp.resolve("elsewhere"));
        rig.append(bytes(1, 10));
        rig.log.flush();
        rig.settle();
        Files.move(elsewhere, folder());
        assertThat(rig.losses).singleElement().asString().contains("has been moved");
    }

    @Test
    void eitherManifestShowsThatAFolderHasAStore(@TempDir Path other) throws IOException {
        FolderDisk folderDisk = new FolderDisk(other);
        assertThat(folderDisk.holdsStore()).isFalse();
        for (String lost : FolderDisk.MANIFESTS) {
            Rig.open(folderDisk).log.close();
            folderDisk.delete(lost);
            assertThat(folderDisk.holdsStore()).as("without " + lost).isTrue();
        }
    }
}
