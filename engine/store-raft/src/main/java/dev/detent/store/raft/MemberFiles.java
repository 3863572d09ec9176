package dev.detent.store.raft;

import dev.detent.store.Disk;
import dev.detent.store.FolderDisk;
import dev.detent.store.file.Draft;
import dev.detent.store.raft.config.GroupSettings;
import dev.detent.store.raft.ratis.RatisFiles;
import dev.detent.store.raft.replica.Frames;
import dev.detent.store.raft.replica.Identity;
import dev.detent.store.raft.replica.Identity.Standing;
import dev.detent.store.raft.replica.Replica;
import dev.detent.store.raft.replica.ReplicaState;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** The folder in which a member keeps all that it has, held against other users. */
final class MemberFiles implements Closeable {
    private final Path folder;
    private final Disk disk;
    private final Closeable lock;

    MemberFiles(Path data) throws IOException {
        folder = folderIn(data);
        disk = new FolderDisk(folder);
        lock = disk.lock();
    }

    /** Refuses what a restore has left unfinished. */
    static MemberFiles finished(Path data) throws IOException {
        Draft.refuseUnfinished(FolderDisk.made(folderIn(data)));
        return new MemberFiles(data);
    }

    static Path folderIn(Path data) {
        return data.toAbsolutePath().resolve("raft");
    }

    Path folder() {
        return folder;
    }

    Disk disk() {
        return disk;
    }

    /** The folder's identity, or a new one if it has none. */
    Identity identityFor(GroupSettings settings) throws IOException {
        if (!disk.list().contains(Identity.FILE)) {
            if (disk.list().contains(Replica.SNAPSHOT)) {
                throw Frames.damage(disk, Identity.FILE, "is missing");
            }
            return Identity.blank(settings.id(), settings.peers()).saveTo(disk);
        }
        Identity identity = Identity.load(disk);
        if (!identity.id().equals(settings.id())) {
            throw new IllegalArgumentException("store.raft.id is '" + settings.id() + "', but " + folder
                    + " belongs to the member " + identity.id());
        }
        return identity.peers().equals(settings.peers())
                ? identity
                : identity.among(settings.peers()).saveTo(disk);
    }

    /** Enters a group with an empty replica. */
    Identity enter(Identity blank, UUID group, Standing standing, List<UUID> superseded) throws IOException {
        Replica.create(disk, new ReplicaState(group)).close();
        return commit(blank.in(group, standing, superseded), group);
    }

    /** Makes a replica's contents the start of a new group. A crash half-way leaves files that refuse to start. */
    void seed(Identity identity, Replica replica, UUID group, List<UUID> superseded) throws IOException {
        commit(identity.in(group, Standing.FOUNDER, superseded), group);
        replica.saveSeed(replica.state().asSeedOf(group));
    }

    private Identity commit(Identity identity, UUID group) throws IOException {
        new RatisFiles(folder, group).create();
        return identity.saveTo(disk);
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
