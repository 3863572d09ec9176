package dev.detent.store.raft;

import static dev.detent.store.shared.Member.Role.ACTIVE;
import static dev.detent.store.shared.Member.Role.STANDBY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.detent.store.CapturedLog;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MembershipTest extends GroupFixture {
    @RegisterExtension
    final CapturedLog logged = new CapturedLog();

    @Test
    void aNewGroupWaitsForAllItsMembers() throws IOException {
        start(0, THREE);
        start(1, THREE);
        assertNobodyComesToOwnTheLog();

        start(2, THREE);

        awaitOwner().confirm(10);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMemberThatTheRaftLogNoLongerReachesCatchesUpFromASnapshot(boolean wiped) throws IOException {
        Running owner = startAll(THREE);
        owner.confirm(100);
        Running stale = others(owner).get(0);
        stale.stop();
        if (wiped) {
            wipe(stale.number);
        }
        owner.outgrowTheRaftLog();

        Running returned = start(stale.number, THREE);
        owner.confirm(100);
        owner.handOverTo(returned);

        returned.assertReadsAllThatWasConfirmed();
        returned.confirm(100);
        // What it installed must also survive its restart, and be enough for a majority.
        stopAll();
        start(returned.number, THREE);
        start(3 - returned.number - owner.number, THREE);
        awaitOwner().assertReadsAllThatWasConfirmed();
    }

    @Test
    void aMemberThatRestartsOftenStillPurgesItsRaftLog() throws IOException {
        Running owner = startAll(THREE);
        Running member = others(owner).get(0);
        owner.confirm(100);
        owner.awaitStandby(member);
        RaftFolder folder = RaftFolder.of(cluster.folder(member.number));
        long first = folder.oldestLogStart();

        // No run sees as much as the Raft log keeps.
        for (int run = 0; run < 4; run++) {
            for (int batch = 0; batch < 6; batch++) {
                owner.confirm(Cluster.SEGMENT_BYTES / 4);
            }
            owner.awaitStandby(member);
            member.stop();
            member = start(member.number, THREE);
        }

        soon().until(() -> folder.oldestLogStart() > first);
        owner.handOverTo(member);
        member.assertReadsAllThatWasConfirmed();
    }

    @Test
    void aWipedMemberCannotHelpToElectOneThatLacksAConfirmedBatch() throws IOException {
        Running owner = startAll(THREE);
        Running behind = others(owner).get(0);
        Running witness = others(owner).get(1);
        behind.stop();
        owner.confirm(100);
        stopAll();
        wipe(witness.number);

        start(behind.number, THREE);
        Running blank = start(witness.number, THREE);
        assertNobodyComesToOwnTheLog();
        start(owner.number, THREE);

        Running next = awaitOwner();
        next.assertReadsAllThatWasConfirmed();
        next.awaitStandby(blank);
    }

    @Test
    void aRollingRestartHandsOverEachTimeAndLosesNothing() throws IOException {
        Running owner = startAll(THREE);
        for (int round = 0; round < 3; round++) {
            owner.confirm(100);
            int next = (owner.number + 1) % 3;
            Running successor = others(owner).stream()
                    .filter(other -> other.number == next)
                    .findFirst()
                    .orElseThrow();
            owner.handOverTo(successor);
            owner.stop();
            successor.awaitStandby(start(owner.number, THREE));
            successor.assertReadsAllThatWasConfirmed();
            owner = successor;
        }
    }

    @Test
    void theReserveForACheckpointEndsWithTheTermThatExpectedIt() throws IOException {
        Running first = startAll(THREE);
        Running second = others(first).get(0);
        first.rig.log.expectCheckpoint(Long.MAX_VALUE / 4);
        first.rig.await(first.rig.log::isFull);

        first.handOverTo(second);
        second.handOverTo(first);

        soon().during(Duration.ofMillis(500)).until(() -> {
            first.rig.settle();
            return !first.rig.log.isFull();
        });
    }

    @Test
    void aNewcomerReplacesAMemberWhichIsToldSoWhenItReturns() throws IOException {
        Running owner = startAll(THREE);
        Running lost = others(owner).get(0);
        Running kept = others(owner).get(1);
        lost.stop();
        owner.outgrowTheRaftLog();
        Running newcomer = start(3, owner.number, kept.number, 3);

        owner.store.replace(lost.id, cluster.peer(owner.number, 3));

        soon().untilAsserted(() ->
                assertThat(owner.roles()).isEqualTo(Map.of(owner.id, ACTIVE, kept.id, STANDBY, newcomer.id, STANDBY)));
        owner.awaitStandby(newcomer);
        Running removed = start(lost.number, THREE);
        assertThat(removed.awaitFailure()).hasMessageContaining("has been removed from its group");
        removed.stop();
        assertThat(logged.messages).noneMatch(line -> line.contains("DET3214W"));
        kept.stop();
        owner.confirm(100);
        owner.handOverTo(newcomer);
        newcomer.assertReadsAllThatWasConfirmed();
    }

    @Test
    void commandsThatCannotWorkAreRefusedWithTheReason() throws IOException {
        Running owner = startAll(THREE);
        Running standby = others(owner).get(0);
        Running absent = others(owner).get(1);
        absent.stop();
        soon().until(() -> owner.roles().get(absent.id) != STANDBY);

        for (List<String> refusal : List.of(
                List.of(owner.id, "is the active one already"),
                List.of(absent.id, "has no ready standby " + absent.id),
                List.of("m9", "has no ready standby m9"))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> owner.store.handOver(refusal.get(0)))
                    .withMessageContaining(refusal.get(1));
        }
        for (List<String> refusal : List.of(
                List.of("m9", "m3@127.0.0.1:1", "has no member m9"),
                List.of(owner.id, "m3@127.0.0.1:1", "Hand over first"),
                List.of(absent.id, standby.id + "@127.0.0.1:1", "has a member " + standby.id + " already"),
                List.of(absent.id, "m3", "is not ID@HOST:PORT"))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> owner.store.replace(refusal.get(0), refusal.get(1)))
                    .withMessageContaining(refusal.get(2));
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> standby.store.handOver(""))
                .withMessageContaining("does not lead");
        owner.confirm(10);
    }
}
