package dev.detent.store.raft;

import dev.detent.store.FolderDisk;
import dev.detent.store.Log;
import dev.detent.store.file.Draft;
import dev.detent.store.raft.config.GroupSettings;
import dev.detent.store.raft.replica.Identity;
import dev.detent.store.raft.replica.Replica;
import dev.detent.store.raft.replica.ReplicaState;
import dev.detent.store.shared.NewStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Executor;

/** The first member of a new group, while a restore fills it. The others start empty, and copy it. */
final class NewGroup implements NewStore {
    private final GroupSettings settings;
    private final Draft draft;
    private final MemberFiles files;
    private final Replica replica;

    NewGroup(GroupSettings settings, Path data) throws IOException {
        this.settings = settings;
        draft = new Draft(FolderDisk.made(MemberFiles.folderIn(data)));
        files = new MemberFiles(data);
        replica = Replica.create(files.disk(), new ReplicaState(UUID.randomUUID()));
    }

    @Override
    public Log newLog(Executor owner) {
        return new RaftLog(new OfflineGroup(replica), settings.segmentBytes(), owner);
    }

    @Override
    public void publish() throws IOException {
        files.seed(Identity.blank(settings.id(), settings.peers()), replica, replica.state().store, List.of());
        draft.publish();
    }

    @Override
    public void close() throws IOException {
        try (draft;
                files) {
            replica.close();
        }
    }
}
