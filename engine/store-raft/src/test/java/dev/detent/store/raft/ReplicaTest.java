package dev.detent.store.raft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.detent.store.FolderDisk;
import dev.detent.store.Log;
import dev.detent.store.OwnerNotifier;
import dev.detent.store.Rig;
import dev.detent.store.file.FileSeries;
import dev.detent.store.raft.replica.EntryBatcher;
import dev.detent.store.raft.replica.Replica;
import dev.detent.store.raft.replica.ReplicaState;
import dev.detent.store.raft.replica.Step;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Entries, without Ratis between the log that makes them and the replica that applies them. */
class ReplicaTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aSuccessorFindsJustTheBatchesWhoseEntriesWereAllCommitted(long seed) throws IOException {
        Random random = new Random(seed);
        NavigableMap<Long, byte[]> whole = new TreeMap<>();
        try (Replica replica = newReplica()) {
            for (int term = 0; term < 8; term++) {
                Failing group = new Failing(replica, random.nextInt(6));
                Rig rig = open(group);
                assertThat(rig.batches.keySet()).isEqualTo(whole.keySet());
                assertThat(rig.batches.values()).containsExactlyElementsOf(whole.values());

                NavigableMap<Long, byte[]> appended = new TreeMap<>();
                for (int batches = 0; batches < 4; batches++) {
                    byte[] batch =
                            Rig.bytes(random.nextLong(), 1 + random.nextInt(random.nextBoolean() ? 99 : 2 << 20));
                    appended.put(rig.append(batch), batch);
                    if (random.nextBoolean()) {
                        rig.log.flush();
                        rig.settle();
                    }
                }
                rig.log.flush();
                rig.settle();
                whole.putAll(appended.headMap(rig.log.durablePosition()));
                group.depose(rig);
            }
        }
        assertThat(whole).isNotEmpty();
    }

    @Test
    void anEntryOfAnEarlierEpochOrOutOfSequenceChangesNothing() throws IOException {
        try (Replica replica = newReplica()) {
            long first = replica.apply(1, 0, Step.claim());
            List<byte[]> entries = entriesOf(first, 3);

            assertThat(replica.apply(1, 1, entries.get(0))).isEqualTo(first);
            long end = replica.state().end;
            assertThat(replica.apply(1, 2, entries.get(0))).isEqualTo(Replica.IGNORED);
            assertThat(replica.apply(1, 3, entries.get(2))).isEqualTo(Replica.IGNORED);
            assertThat(replica.apply(2, 4, Step.claim())).isEqualTo(first + 1);
            assertThat(replica.apply(2, 5, entries.get(0))).isEqualTo(Replica.IGNORED);

            assertThat(replica.state().written).isEqualTo(end);
            assertThat(replica.state().index).isEqualTo(5);
        }
    }

    @Test
    void aDamagedLengthDoesNotPassForAnUnfinishedBatch() throws IOException {
        try (Replica replica = newReplica()) {
            Rig rig = open(new OfflineGroup(replica));
            rig.fillTo(2);
            rig.log.close();
            Path segment = folder.resolve(FileSeries.SEGMENT.file(1));
            byte[] bytes = Files.readAllBytes(segment);
            bytes[0] ^= 1;
            Files.write(segment, bytes);

            assertThatIOException()
                    .isThrownBy(() -> open(new OfflineGroup(replica)))
                    .withMessageContaining(segment + " has a wrong length at offset 0");
        }
    }

    @Test
    void aFullGroupHasNoRoomUntilItsDisksHave() throws IOException {
        try (Replica replica = newReplica()) {
            Failing group = new Failing(replica, 10);
            group.room = false;
            Rig rig = open(group);
            assertThat(rig.log.isFull()).isTrue();
            assertThat(rig.log.room()).isZero();
            rig.store(Rig.bytes(1, 10));

            group.room = true;
            rig.log.flush();
            rig.settle();

            assertThat(rig.log.isFull()).isFalse();
            assertThat(rig.log.room()).isPositive();
            rig.log.close();
        }
    }

    private Replica newReplica() throws IOException {
        return Replica.create(new FolderDisk(folder), new ReplicaState(new UUID(1, 2)));
    }

    private static Rig open(Group group) throws IOException {
        return new Rig(1, rig -> new RaftLog(group, Cluster.SEGMENT_BYTES, rig.owner::add)).open();
    }

    private static List<byte[]> entriesOf(long epoch, int count) {
        List<byte[]> entries = new ArrayList<>();
        EntryBatcher outbox = new EntryBatcher(epoch, entry -> CompletableFuture.completedFuture(entries.add(entry)));
        for (int batch = 0; batch < count; batch++) {
            outbox.batch(Log.startOf(batch + 1), ByteBuffer.allocate(10));
            outbox.seal(null);
        }
        outbox.send();
        return entries;
    }

    /** Commits a number of entries, and leaves the rest waiting. */
    private static final class Failing implements Group {
        private final OfflineGroup solo;
        private final CompletableFuture<Long> never = new CompletableFuture<>();
        private int left;
        private OwnerNotifier owner;
        boolean room = true;

        Failing(Replica replica, int entries) {
            solo = new OfflineGroup(replica);
            left = entries;
        }

        void depose(Rig rig) throws IOException {
            owner.fail(Leadership.deposal(null));
            rig.settle();
            rig.log.close();
        }

        @Override
        public Tenure claim(Log.Follower follower, OwnerNotifier owner, Runnable roomChanged) throws IOException {
            this.owner = owner;
            return solo.claim(follower, owner, roomChanged);
        }

        @Override
        public CompletableFuture<Long> submit(byte[] entry) {
            return left-- > 0 ? solo.submit(entry) : never;
        }

        @Override
        public boolean hasRoom() {
            return room;
        }

        @Override
        public void damaged(IOException cause) {}

        @Override
        public void resign(OwnerNotifier owner) {}
    }
}
