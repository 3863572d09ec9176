package dev.detent.store.raft;

import dev.detent.store.Log;
import dev.detent.store.raft.config.Peer;
import dev.detent.store.raft.net.Call;
import dev.detent.store.raft.net.Connections;
import dev.detent.store.raft.net.Credentials;
import dev.detent.store.raft.ratis.RatisFiles;
import dev.detent.store.raft.ratis.ReplicaStateMachine;
import dev.detent.store.raft.replica.EntryBatcher;
import dev.detent.store.raft.replica.Identity;
import dev.detent.store.raft.replica.Replica;
import dev.detent.store.raft.replica.ReplicaReader;
import dev.detent.store.raft.replica.ReplicaState;
import dev.detent.store.raft.replica.Step;
import dev.detent.wire.MalformedException;
import dev.detent.wire.settings.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;

/** A stopped member, from which a forced recovery can make a new group after the old one has lost its majority. */
public final class ForcedRecovery implements Closeable {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** The last entry of a member's log. The higher term, or else the higher index, marks the more complete log. */
    public record LastEntry(long term, long index) {}

    private final MemberFiles files;
    private final Identity identity;
    private final Replica replica;
    private final UUID oldGroup;
    private LastEntry last;

    private ForcedRecovery(MemberFiles files) throws IOException {
        this.files = files;
        identity = Identity.load(files.disk());
        if (identity.group() == null) {
            throw new IOException("The member " + identity.id() + " has never been in a group, and has no store.");
        }

        replica = Replica.load(files.disk());
        ReplicaState state = replica.state();
        oldGroup = state.store;
        last = new LastEntry(state.term, state.index);
        readLog(entry -> last = new LastEntry(entry.getTerm(), entry.getIndex()));
    }

    /**
     * Reads a member's data folder, and keeps engines out of it.
     *
     * @throws dev.detent.store.FolderLockedException if the member is running
     */
    public static ForcedRecovery open(Path data) throws IOException {
        if (!Files.exists(MemberFiles.folderIn(data).resolve(Identity.FILE))) {
            throw new IOException(data.toAbsolutePath() + " is not the data folder of a member of a Raft group.");
        }
        MemberFiles files = MemberFiles.finished(data);
        try {
            return new ForcedRecovery(files);
        } catch (IOException | RuntimeException e) {
            files.close();
            throw e;
        }
    }

    public String id() {
        return identity.id();
    }

    public UUID store() {
        return oldGroup;
    }

    public LastEntry lastEntry() {
        return last;
    }

    /**
     * Makes this member the founder of a new group, and returns that store's identity. It keeps every entry that it
     * has, since any of them may have been confirmed.
     *
     * @param inspect sees each batch and block that a start would replay, and throws if it cannot read one
     * @param closingBatch is appended to them
     * @param settings have the secret and the files of TLS, with which it asks the others
     * @throws IOException if the old group has a leader after all, or a member that cannot be asked
     */
    public UUID recover(Consumer<ByteBuffer> inspect, ByteBuffer closingBatch, Settings settings) throws IOException {
        Optional<Peer> leader = livingLeader(new Credentials(settings));
        if (leader.isPresent()) {
            throw new IOException("The group has not lost its majority: " + leader.get() + " leads it.");
        }
        readLog(this::apply);
        if (replica.state().end == 0) {
            throw new IOException("The member " + id() + " has no copy of the store.");
        }
        new ReplicaReader(replica, new Inspection(inspect)).advanceTo(replica.state());
        append(closingBatch);
        List<UUID> superseded = new ArrayList<>(identity.superseded());
        superseded.add(oldGroup);
        UUID group = UUID.randomUUID();
        files.seed(identity, replica, group, superseded);
        return group;
    }

    private void readLog(RatisFiles.Sink sink) throws IOException {
        long snapshot = replica.saved().index;
        new RatisFiles(files.folder(), oldGroup).readAll(entry -> {
            if (entry.getIndex() > snapshot) {
                sink.entry(entry);
            }
        });
    }

    private void apply(LogEntryProto entry) throws IOException {
        if (entry.getIndex() != replica.state().index + 1) {
            throw new IOException("The Raft log of this member lacks the entries before " + entry.getIndex() + ".");
        } else if (entry.hasStateMachineLogEntry()) {
            ReplicaStateMachine.apply(entry, replica);
        } else {
            replica.skip(entry.getTerm(), entry.getIndex());
        }
    }

    private void append(ByteBuffer batch) throws IOException {
        OfflineGroup offline = new OfflineGroup(replica);
        EntryBatcher batcher = new EntryBatcher(offline.submit(Step.claim()).join(), offline::submit);
        batcher.batch(Log.startOf(replica.state().lastSegment() + 1), batch);
        batcher.flush();
        if (batcher.takeCommitted() == null) {
            throw new IOException("Cannot write to " + files.folder());
        }
    }

    private Optional<Peer> livingLeader(Credentials credentials) throws IOException {
        try (Connections connections = new Connections(PATIENCE, credentials)) {
            for (Peer peer : identity.peers()) {
                if (!peer.id().equals(id()) && leads(peer, connections)) {
                    return Optional.of(peer);
                }
            }
            return Optional.empty();
        }
    }

    private boolean leads(Peer peer, Connections connections) throws IOException {
        try {
            MemberStatus status = MemberStatus.decode(connections.call(peer, Call.GREET, new byte[0]));
            return status.leads() && oldGroup.equals(status.identity().group());
        } catch (Credentials.Mismatch e) {
            throw new IOException(
                    "The member " + peer + " is running, and cannot be asked whether it leads: " + e.getMessage()
                            + ". Stop it, or give the group's settings with --set.",
                    e);
        } catch (IOException | MalformedException e) {
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        try (files) {
            replica.close();
        }
    }

    private record Inspection(Consumer<ByteBuffer> inspect) implements Log.Follower {
        @Override
        public void checkpointBlock(ByteBuffer block) {
            inspect.accept(block);
        }

        @Override
        public void batch(long position, ByteBuffer batch) {
            inspect.accept(batch);
        }
    }
}
