package dev.detent.store.raft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.store.Rig;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the members' own timers do. On a busy machine they may also depose an owner at any other moment. */
class TimeoutsTest extends GroupFixture {
    @BeforeEach
    void useRealTimers() {
        cluster.useRealTimers();
    }

    @Test
    void fiveMembersOutliveTwoAndConfirmNothingWithoutThree() throws IOException {
        startAll(0, 1, 2, 3, 4);
        Running first = confirmAtAnyOwner();
        others(first).get(0).stop();
        cluster.cutOff(first.number);
        first.awaitDeposal();

        Running second = confirmAtAnyOwner();

        long durable = second.rig.log.durablePosition();
        cluster.cutOff(others(second).stream()
                .filter(other -> other != first)
                .findFirst()
                .orElseThrow()
                .number);
        second.rig.append(Rig.bytes(1, 100));
        second.rig.log.flush();
        second.rig.await(() -> !second.rig.losses.isEmpty());
        assertThat(second.rig.log.durablePosition()).isEqualTo(durable);
    }

    @Test
    void aLeaderWhoseEngineHasLetGoOfTheLogHandsOver() throws IOException {
        Running first = startAll(THREE);
        first.rig.log.close();

        assertThat(awaitOwnerAmong(others(first)).rig.ownership.epoch()).isGreaterThan(first.rig.ownership.epoch());
    }

    /** Returns the owner, which has also read all that was confirmed before. */
    private Running confirmAtAnyOwner() throws IOException {
        while (true) {
            Running owner = awaitOwner();
            Rig rig = owner.rig;
            assertThat(rig.batches.keySet()).containsAll(confirmed.keySet());
            List<byte[]> read = owner.readAllThatWasConfirmed();
            byte[] batch = Rig.bytes(confirmed.size(), 100);
            long position = rig.append(batch);
            rig.log.flush();
            rig.await(() -> rig.log.durablePosition() > position);
            if (rig.losses.isEmpty()) {
                assertThat(read).containsExactlyElementsOf(confirmed.values());
                confirmed.put(position, batch);
                return owner;
            }
            owner.awaitDeposal();
        }
    }
}
