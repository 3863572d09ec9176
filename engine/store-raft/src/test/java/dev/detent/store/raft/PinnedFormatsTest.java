package dev.detent.store.raft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.detent.store.Disk;
import dev.detent.store.FolderDisk;
import dev.detent.store.raft.net.Call;
import dev.detent.store.raft.replica.Frames;
import dev.detent.store.raft.replica.Identity;
import dev.detent.store.raft.replica.Step;
import dev.detent.wire.Encoder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Members of neighbouring releases store these, and send them to each other. */
class PinnedFormatsTest {
    @Test
    void constantsKeepTheirCodes() {
        assertThat(List.of(Step.values()))
                .hasToString("[WRITE_SEGMENT, BEGIN_CHECKPOINT, WRITE_CHECKPOINT, END_CHECKPOINT, RELEASE]");
        assertThat(List.of(Identity.Standing.values())).hasToString("[JOINER, FOUNDER, RETIRED]");
        assertThat(List.of(Call.values()))
                .hasToString(
                        "[GREET, APPEND_ENTRIES, REQUEST_VOTE, INSTALL_SNAPSHOT, START_ELECTION, DESCRIBE, READ, CHECK]");
    }

    @Test
    void aCardMayHaveMoreFields() {
        Identity identity = new Identity("a~1", new UUID(1, 2), Identity.Standing.JOINER, List.of(), List.of());
        MemberStatus card = new MemberStatus(identity, "host:1", "voucher", true, false, 3, 4, true, false, 2);
        byte[] known = card.encode();

        assertThat(MemberStatus.decode(
                        new Encoder(0).raw(known, 0, known.length).text("more").toBytes()))
                .isEqualTo(card);
    }

    @Test
    void aFileOfAHigherVersionIsRefusedAndNotTakenForDamage(@TempDir Path folder) throws IOException {
        Disk disk = new FolderDisk(folder);
        Encoder body = new Encoder(1).number(2);
        try (Disk.Handle file = disk.create(Identity.FILE)) {
            file.write(0, Frames.headerOf(body.view()));
            file.write(Frames.HEADER_BYTES, body.view());
        }

        assertThatIOException()
                .isThrownBy(() -> Identity.load(disk))
                .isNotInstanceOf(Frames.Damage.class)
                .withMessageContaining("identity has format 2, but this release of Detent reads only up to format 1");
    }
}
