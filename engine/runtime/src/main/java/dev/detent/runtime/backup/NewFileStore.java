package dev.detent.runtime.backup;

import dev.detent.store.Disk;
import dev.detent.store.Log;
import dev.detent.store.file.Draft;
import dev.detent.store.file.Workers;
import dev.detent.store.shared.NewStore;
import dev.detent.wire.Daemons;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.stream.Stream;

/** A file store that is being made in an empty folder. */
final class NewFileStore implements NewStore {
    private final Draft draft;
    private final int segmentBytes;
    private final List<ExecutorService> threads = Stream.of("writer", "reader", "background")
            .<ExecutorService>map(job -> Daemons.worker("detent-log-" + job))
            .toList();

    NewFileStore(Disk target, int segmentBytes) throws IOException {
        this.draft = new Draft(target);
        this.segmentBytes = segmentBytes;
    }

    @Override
    public Log newLog(Executor owner) {
        Workers workers = new Workers(owner, threads.get(0), threads.get(1), threads.get(2));
        return draft.newLog(segmentBytes, workers, new SecureRandom());
    }

    @Override
    public void publish() throws IOException {
        draft.publish();
    }

    @Override
    public void close() throws IOException {
        threads.forEach(ExecutorService::shutdown);
        draft.close();
    }
}
