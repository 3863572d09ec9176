package dev.detent.store.raft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.detent.store.FolderLockedException;
import dev.detent.store.Rig;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ForcedRecoveryTest extends GroupFixture {
    private static final byte[] CLOSING = Rig.bytes(7, 30);

    @Test
    void aSurvivorFoundsANewGroupAndTheOldMajorityRetiresWhenItReturns() throws IOException {
        Running owner = startAll(THREE);
        Running survivor = others(owner).get(0);
        Running lost = others(owner).get(1);
        owner.outgrowTheRaftLog();
        owner.awaitStandby(survivor);
        lost.stop();
        owner.confirm(100);
        // It has not been told yet that this batch is committed.
        cluster.cutOff(survivor.number);
        stopAll();
        cluster.reconnect(survivor.number);

        UUID store = recover(survivor.number);
        Running next = startAll(survivor.number, 3, 4);

        assertThat(next.rig.ownership.store()).isEqualTo(store).isNotEqualTo(owner.rig.ownership.store());
        assertThat(next.rig.ownership.epoch()).isGreaterThan(owner.rig.ownership.epoch());
        assertThat(next.rig.batches.lastEntry().getValue()).isEqualTo(CLOSING);
        next.assertReadsAllThatWasConfirmed();
        for (Running old : new Running[] {start(owner.number, THREE), start(lost.number, THREE)}) {
            assertThat(old.awaitFailure()).hasMessageContaining("A forced recovery has made a new group");
        }
        next.confirm(100);
        stopAll();
        assertThatIOException().isThrownBy(() -> start(owner.number, THREE)).withMessageContaining("forced recovery");
        assertThat(recover(lost.number)).as("a retired member's own group").isNotIn(store, owner.rig.ownership.store());
    }

    @Test
    void itIsRefusedWhileTheMemberRunsOrTheGroupHasALeader() throws IOException {
        Running owner = startAll(THREE);
        Running standby = others(owner).get(0);
        owner.confirm(100);

        assertThatIOException().isThrownBy(() -> recover(standby.number)).isInstanceOf(FolderLockedException.class);
        standby.stop();
        assertThatIOException()
                .isThrownBy(() -> recover(standby.number))
                .withMessageContaining("has not lost its majority: " + owner.id);
        assertThatIOException()
                .isThrownBy(() -> recover(standby.number, Settings.of(Map.of("security", "off"), "the test")))
                .withMessageContainingAll("cannot be asked", "store.raft.secret");

        owner.awaitStandby(start(standby.number, THREE));
    }

    @Test
    void theLastEntryShowsWhichSurvivorHasMore() throws IOException {
        Running owner = startAll(THREE);
        Running behind = others(owner).get(0);
        Running ahead = others(owner).get(1);
        behind.stop();
        owner.confirm(100);
        stopAll();

        try (ForcedRecovery less = ForcedRecovery.open(cluster.folder(behind.number));
                ForcedRecovery more = ForcedRecovery.open(cluster.folder(ahead.number))) {
            assertThat(more.store()).isEqualTo(less.store());
            assertThat(more.lastEntry().term()).isEqualTo(less.lastEntry().term());
            assertThat(more.lastEntry().index()).isGreaterThan(less.lastEntry().index());
        }
    }

    @Test
    void aFolderThatIsNoMembersIsRefused() {
        assertThatIOException()
                .isThrownBy(() -> recover(0))
                .withMessageContaining("is not the data folder of a member");
        assertThat(cluster.folder(0)).doesNotExist();
    }

    private UUID recover(int member) throws IOException {
        return recover(member, Cluster.SECRET);
    }

    private UUID recover(int member, Settings settings) throws IOException {
        try (ForcedRecovery survivor = ForcedRecovery.open(cluster.folder(member))) {
            return survivor.recover(batch -> {}, ByteBuffer.wrap(CLOSING), settings);
        }
    }
}
