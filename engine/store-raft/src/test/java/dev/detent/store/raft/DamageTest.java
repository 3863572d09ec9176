package dev.detent.store.raft;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.detent.store.file.FileSeries;
import dev.detent.store.shared.Member;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.ratis.util.FileUtils;
import org.junit.jupiter.api.Test;

class DamageTest extends GroupFixture {
    @Test
    void aWriteThatAKillOrAPowerCutLeftUnfinishedIsDropped() throws IOException {
        startAll(THREE).confirm(100);
        stopAll();
        for (int member : THREE) {
            // An entry of 4000 bytes, over zeros, that lacks its end, a page in its middle, or its start.
            byte[] torn = new byte[8192];
            Arrays.fill(torn, 0, 4006, (byte) 1);
            torn[0] = (byte) 0xA0;
            torn[1] = 0x1F;
            Arrays.fill(torn, new int[] {100, 1000, 0}[member], member == 0 ? 4006 : 3000, (byte) 0);
            Files.write(RaftFolder.of(cluster.folder(member)).openLog(), torn, APPEND);
        }

        Running owner = startAll(THREE);

        owner.assertReadsAllThatWasConfirmed();
        owner.confirm(100);
    }

    @Test
    void aDamagedMemberStopsAndNamesTheFile() throws IOException {
        Running owner = startAll(THREE);
        owner.confirm(100);
        owner.confirm(100);
        others(owner).forEach(owner::awaitStandby);
        stopAll();
        Path log = flip(RaftFolder.of(cluster.folder(0)).openLog(), 20);
        Path segment = flip(MemberFiles.folderIn(cluster.folder(1)).resolve(FileSeries.SEGMENT.file(1)), 20);
        Path votes = RaftFolder.of(cluster.folder(2)).path();
        FileUtils.deleteFully(votes);

        assertThat(start(0, THREE).awaitFailure()).hasMessageContaining(log + " fails a checksum");
        assertThat(start(1, THREE).awaitFailure()).hasMessageContaining(segment + " fails a checksum");
        assertThat(start(2, THREE).awaitFailure()).hasMessageContaining(votes + " is missing");
        stopAll();
        try (ForcedRecovery survivor = ForcedRecovery.open(cluster.folder(0))) {
            assertThat(survivor.recover(batch -> {}, ByteBuffer.allocate(1), Cluster.SECRET))
                    .isNotEqualTo(survivor.store());
        }
    }

    @Test
    void aVoteThatAFullDiskHasEmptiedIsDamage() throws IOException {
        Running owner = startAll(THREE);
        others(owner).forEach(owner::awaitStandby);
        stopAll();
        Path vote = Files.write(RaftFolder.of(cluster.folder(0)).path().resolve("raft-meta"), new byte[0]);

        assertThat(start(0, THREE).awaitFailure()).hasMessageContainingAll(vote + " is empty", "start it again");
    }

    @Test
    void anOwnerThatHasReadDamageHandsOverAndGoesOnVoting() throws IOException {
        Running owner = startAll(THREE);
        owner.confirm(100);

        owner.rig.log.damaged(confirmed.firstKey());
        owner.awaitDeposal();

        Running next = awaitOwner();
        assertThat(next).isNotSameAs(owner);
        soon().until(() -> next.roles().get(owner.id) == Member.Role.DAMAGED);
        others(next).stream()
                .filter(other -> other != owner)
                .findFirst()
                .orElseThrow()
                .stop();
        next.assertReadsAllThatWasConfirmed();
        next.confirm(100);
    }

    @Test
    void aWipedMemberCopiesNoDamage() throws IOException {
        Running owner = startAll(THREE);
        Running wiped = others(owner).get(0);
        wiped.stop();
        wipe(wiped.number);
        owner.outgrowTheRaftLog();
        Path segment = MemberFiles.folderIn(cluster.folder(owner.number)).resolve(FileSeries.SEGMENT.file(1));
        flip(segment, 20);

        Running blank = start(wiped.number, THREE);
        owner.rig.await(() -> !owner.rig.losses.isEmpty());

        assertThat(owner.rig.losses.get(0)).hasMessageContaining(segment + " fails a checksum");
        Running whole = awaitOwnerAmong(others(owner));
        whole.handOverTo(blank);
        blank.assertReadsAllThatWasConfirmed();
    }

    @Test
    void aMemberRefusesTheFolderOfAnother() throws IOException {
        start(0, THREE).stop();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> new RaftStores().join(cluster.settings(1, THREE), cluster.folder(0), ""))
                .withMessageContaining("belongs to the member m0");
    }

    private static Path flip(Path file, int offset) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[offset] ^= 1;
        return Files.write(file, bytes);
    }
}
