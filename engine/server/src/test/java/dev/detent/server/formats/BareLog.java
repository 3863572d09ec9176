package dev.detent.server.formats;

import dev.detent.core.journal.Change;
import dev.detent.core.journal.Journal;
import dev.detent.runtime.MemberFolder;
import dev.detent.store.FolderDisk;
import dev.detent.store.Log;
import dev.detent.store.file.FileLog;
import dev.detent.store.file.Workers;
import dev.detent.store.shared.SharedStore;
import dev.detent.wire.Encoder;
import dev.detent.wire.settings.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Executor;

/** Owns a log without an engine, to see which records it has, or to add one that no command would. */
final class BareLog implements Closeable, Log.Follower, Log.Events {
    private static final Executor UNHEARD = event -> {};

    final Set<Class<?>> inCheckpoint = new HashSet<>();
    final Set<Class<?>> afterCheckpoint = new HashSet<>();

    private final Log log;
    private final Closeable membership;

    private BareLog(Log log, Closeable membership) throws IOException {
        this.log = log;
        this.membership = membership;
        log.open(this, this);
    }

    static BareLog inFiles(Path folder) throws IOException {
        Workers workers = new Workers(UNHEARD, Runnable::run, Runnable::run, Runnable::run);
        return new BareLog(
                new FileLog(new FolderDisk(folder), 64 << 10, workers, System::nanoTime, new SecureRandom()), () -> {});
    }

    /** Waits until it is the group's active member. */
    static BareLog inGroup(Path folder, Settings settings) throws IOException {
        SharedStore store = MemberFolder.storesFor(settings).join(settings, Files.createDirectories(folder), "");
        store.publishVoucher("none");
        return new BareLog(store.nextTerm(UNHEARD), store);
    }

    static ByteBuffer batchOf(Change change) {
        Encoder batch = new Encoder(16);
        change.write(batch);
        return batch.view();
    }

    void append(Change change) {
        log.append(batchOf(change));
        log.flush();
    }

    @Override
    public void checkpointBlock(ByteBuffer block) {
        Journal.replay(block, change -> inCheckpoint.add(change.getClass()));
    }

    @Override
    public void batch(long position, ByteBuffer batch) {
        Journal.replay(batch, change -> afterCheckpoint.add(change.getClass()));
    }

    @Override
    public void progressed() {}

    @Override
    public void checkpointEnded(boolean stored) {}

    @Override
    public void lost(Throwable cause) {}

    @Override
    public void close() throws IOException {
        try (membership) {
            log.close();
        }
    }
}
