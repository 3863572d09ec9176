package dev.detent.store.raft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.store.Log;
import dev.detent.store.Rig;
import dev.detent.store.shared.Member;
import dev.detent.store.shared.SharedStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.apache.ratis.util.FileUtils;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Members that a test starts, stops and wipes, and all that their group has confirmed. */
abstract class GroupFixture {
    static final int[] THREE = {0, 1, 2};

    final NavigableMap<Long, byte[]> confirmed = new TreeMap<>();
    private final Map<Integer, Running> running = new TreeMap<>();
    Cluster cluster;

    @BeforeEach
    void prepare(@TempDir Path root) {
        cluster = new Cluster(root);
    }

    @AfterEach
    void leave() throws IOException {
        try {
            stopAll();
        } finally {
            cluster.close();
        }
    }

    Running start(int member, int... group) throws IOException {
        Running started = new Running(member, cluster.join(member, "client-" + member + ":7414", group));
        running.put(member, started);
        return started;
    }

    /** Returns the member that comes to own the log. */
    Running startAll(int... group) throws IOException {
        for (int member : group) {
            start(member, group);
        }
        return awaitOwner();
    }

    /** The standbys go first, so that nobody is handed the log. */
    void stopAll() throws IOException {
        for (boolean owners : new boolean[] {false, true}) {
            for (Running member : List.copyOf(running.values())) {
                if (member.isOwner() == owners) {
                    member.stop();
                }
            }
        }
    }

    void wipe(int member) throws IOException {
        FileUtils.deleteFully(cluster.folder(member));
    }

    Running awaitOwner() {
        return awaitOwnerAmong(running.values());
    }

    static Running awaitOwnerAmong(Collection<Running> members) {
        return soon().until(
                        () -> members.stream()
                                .filter(Running::isOwner)
                                .findFirst()
                                .orElse(null),
                        Objects::nonNull);
    }

    void assertNobodyComesToOwnTheLog() {
        soon().during(Duration.ofSeconds(2))
                .until(() -> running.values().stream().noneMatch(Running::isOwner));
    }

    List<Running> others(Running member) {
        return running.values().stream().filter(other -> other != member).toList();
    }

    static ConditionFactory soon() {
        return Awaitility.await()
                .atMost(Rig.PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .dontCatchUncaughtExceptions();
    }

    /** A member, in one of its terms. */
    final class Running {
        final int number;
        final String id;
        final SharedStore store;
        Rig rig;
        private CompletableFuture<Rig> opening;

        private Running(int number, SharedStore store) {
            this.number = number;
            this.id = Cluster.id(number);
            this.store = store;
            nextTerm();
        }

        private void nextTerm() {
            rig = new Rig(number, it -> store.nextTerm(it.owner::add));
            opening = rig.openAside();
        }

        boolean isOwner() {
            return opening.isDone() && !opening.isCompletedExceptionally();
        }

        void confirm(int length) {
            byte[] batch = Rig.bytes(confirmed.size(), length);
            confirmed.put(rig.store(batch), batch);
        }

        /** Writes until the start of the Raft log has been purged, so that only a snapshot can tell of it. */
        void outgrowTheRaftLog() throws IOException {
            long reached = RaftFolder.of(cluster.folder(number)).newestLogStart();
            for (int batches = 0; RaftFolder.of(cluster.folder(number)).oldestLogStart() <= reached; batches++) {
                assertThat(batches).as("batches before a purge").isLessThan(10_000);
                confirm(Cluster.SEGMENT_BYTES / 4);
            }
        }

        /** Waits for the loss of the log, and goes on as a standby. */
        void awaitDeposal() throws IOException {
            rig.await(() -> !rig.losses.isEmpty());
            rig.log.close();
            nextTerm();
        }

        /** Why the member has ended for good. */
        Throwable awaitFailure() {
            soon().until(opening::isDone);
            return opening.handle((opened, failure) -> failure).join();
        }

        Map<String, Member.Role> roles() {
            return store.members().stream().collect(Collectors.toMap(Member::id, Member::role));
        }

        void awaitStandby(Running other) {
            soon().until(() -> store.members().stream()
                    .anyMatch(member -> member.id().equals(other.id)
                            && member.role() == Member.Role.STANDBY
                            && member.lagBytes() == 0));
        }

        /** Returns once the successor owns the log. */
        void handOverTo(Running successor) throws IOException {
            awaitStandby(successor);
            soon().ignoreExceptionsInstanceOf(IllegalArgumentException.class) // Until its engine waits for the log.
                    .until(() -> store.handOver(successor.id), Objects::nonNull)
                    .run();
            awaitDeposal();
            soon().until(successor::isOwner);
        }

        List<byte[]> readAllThatWasConfirmed() {
            return rig.read(confirmed.entrySet().stream()
                    .map(batch -> new Log.Extent(batch.getKey(), batch.getValue().length))
                    .toList());
        }

        void assertReadsAllThatWasConfirmed() {
            assertThat(readAllThatWasConfirmed()).containsExactlyElementsOf(confirmed.values());
            assertThat(rig.batches.keySet()).containsAll(confirmed.keySet());
        }

        void stop() throws IOException {
            running.remove(number);
            store.close();
            cluster.stopped(number);
            soon().until(opening::isDone);
            rig.settle();
            rig.log.close();
        }
    }
}
