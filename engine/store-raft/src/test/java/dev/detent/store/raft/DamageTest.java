package dev.detent.store.raft;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.detent.store.Series;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.ratis.util.FileUtils;
import org.junit.jupiter.api.Test;

class DamageTest extends GroupFixture {
    @Test
    void aWriteThatAKillCutShortIsDropped() throws IOException {
        startAll(THREE).confirm(100);
        stopAll();
        for (int member : THREE) {
            // A length of 100, three of those bytes, and the zeros over which Ratis writes.
            byte[] torn = new byte[4096];
            System.arraycopy(new byte[] {100, 8, 1, 16}, 0, torn, 0, 4);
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
        Path segment = flip(MemberFiles.folderIn(cluster.folder(1)).resolve(Series.SEGMENT.file(1)), 20);
        Path votes = RaftFolder.of(cluster.folder(2)).path();
        FileUtils.deleteFully(votes);

        assertThat(start(0, THREE).awaitFailure()).hasMessageContaining(log + " fails a checksum");
        assertThat(start(1, THREE).awaitFailure()).hasMessageContaining(segment + " fails a checksum");
        assertThat(start(2, THREE).awaitFailure()).hasMessageContaining(votes + " is missing");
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
