package dev.detent.runtime.backup;

import dev.detent.admin.Progress;
import dev.detent.core.journal.DamagedBodyException;
import dev.detent.core.state.State;
import dev.detent.store.Disk;
import dev.detent.store.file.BackupFile;
import dev.detent.store.file.Image;
import dev.detent.store.shared.NewStore;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;

/** The folder of a stopped engine, or a backup. Nothing here changes it, and no engine can start on it meanwhile. */
public final class StoppedStore implements Closeable {
    private static final Image.Reader CHECKS_ONLY = new Image.Reader() {
        @Override
        public void batch(long position, ByteBuffer batch) {}

        @Override
        public void gap() {}
    };

    private interface Work<T> {
        T run() throws IOException;
    }

    private final Report report;
    private final MeteredImage image;
    private final Replay replay;
    private final Progress progress;

    /**
     * Use it for one of verifying, salvaging, restoring and backing up.
     *
     * @param findings gets a line for each damaged place, and for each of its effects
     * @throws dev.detent.store.FolderLockedException if an engine has the folder
     */
    public StoppedStore(Disk disk, Consumer<String> findings, Progress progress) throws IOException {
        this.progress = progress;
        progress.stage("Reading", Progress.UNKNOWN, "bytes");
        report = new Report(findings);
        image = new MeteredImage(Image.open(disk, report), progress);
        replay = new Replay(image, report);
    }

    /** Checks every batch and every live body. */
    public Verdict verify() throws IOException {
        return explaining(this::examine);
    }

    private Verdict examine() throws IOException {
        if (!image.isCheckpointDamaged()) {
            image.readHistory(CHECKS_ONLY);
        }
        replay();
        beginOnBodies("Checking");
        new Losses(image, replay, report).remove();
        if (!replay.gaps.isEmpty()) {
            replay.gaps.describe(report);
            new Unplaced(image, replay).place(report);
            if (replay.state.users().isEmpty()) {
                report.unsure("No user is defined in what is left. If there were any, add them before the release,"
                        + " or the engine will take clients without a login");
            }
        }
        return report.verdict();
    }

    /** Verifies, and makes a held store in an empty folder from all that is whole. */
    public Verdict salvageInto(Disk target, int segmentBytes) throws IOException {
        try (NewStore store = new NewFileStore(target, segmentBytes)) {
            Verdict verdict = verify();
            beginOnBodies("Salvaging");
            explaining(() -> StoreBuilder.build(replay.state, image, store));
            return verdict;
        }
    }

    /** Makes a held store in an empty folder, and returns its identity. It fails if anything would be lost. */
    public UUID restoreInto(Disk target, int segmentBytes) throws IOException {
        return restoreInto(new NewFileStore(target, segmentBytes));
    }

    /** The same for any kind of store, which it closes. */
    public UUID restoreInto(NewStore target) throws IOException {
        try (target) {
            replayWhole();
            beginOnBodies("Restoring");
            return explaining(() -> StoreBuilder.build(replay.state, image, target));
        }
    }

    /** Makes a backup in an empty folder. It fails if anything would be lost. */
    public Backup backUpInto(Disk target, Instant now) throws IOException {
        try (BackupFile file = new BackupFile(target, new SecureRandom())) {
            replayWhole();
            beginOnBodies("Copying");
            Parts parts = new Parts(replay.state);
            return Backup.write(
                    file, image.store(), Objects.requireNonNullElse(image.takenAt(), now), progress, number -> {
                        Parts.Part part = parts.next();
                        // Backup counts the bodies itself.
                        return part == null
                                ? new byte[0]
                                : part.encode(image.image().read(part.extents()));
                    });
        } catch (DamagedBodyException e) {
            throw damaged(e);
        }
    }

    /** What has been read, without what is lost. */
    public Contents contents() {
        State state = replay.state;
        return new Contents(
                image.store(), image.takenAt(), state.entries(), state.inDoubt().size());
    }

    private void beginOnBodies(String stage) {
        progress.stage(stage, replay.state.messages().size(), "messages");
    }

    private void replay() throws IOException {
        try {
            if (image.isCheckpointDamaged()) {
                CheckpointRepair.replay(image, report, replay);
            } else {
                image.readCheckpoint(replay);
            }
            image.readTail(replay);
        } catch (UncheckedIOException newerFormat) {
            throw newerFormat.getCause();
        }
    }

    private void replayWhole() throws IOException {
        replay();
        if (!replay.gaps.isEmpty()) {
            throw new IOException(kind() + " has lost records. " + DamagedBodyException.ADVICE);
        }
    }

    /** Records can each have their checksum and still contradict each other, in more ways than a replay can mend. */
    private <T> T explaining(Work<T> work) throws IOException {
        try {
            return work.run();
        } catch (DamagedBodyException e) {
            throw damaged(e);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (RuntimeException e) {
            throw new IOException(kind() + " has records that contradict each other: " + e, e);
        }
    }

    private IOException damaged(DamagedBodyException cause) {
        return new IOException(
                kind() + " has a damaged message in " + image.placeOf(cause.position()) + ". "
                        + DamagedBodyException.ADVICE,
                cause);
    }

    private String kind() {
        return image.isBackup() ? "The backup" : "The store";
    }

    @Override
    public void close() throws IOException {
        image.close();
    }
}
