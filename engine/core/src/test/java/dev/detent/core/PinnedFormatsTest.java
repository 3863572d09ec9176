package dev.detent.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.core.index.Backlog;
import dev.detent.core.index.Hashes;
import dev.detent.core.index.StoredMessage;
import dev.detent.core.rights.Principal;
import dev.detent.wire.Id;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Stores hold these values. A change needs a new format level: see docs/records.md. */
class PinnedFormatsTest {
    @Test
    void hashesKeepTheirValues() {
        assertThat(Hashes.ofId(new Id(-1, 2, 3))).isEqualTo(745624809);
        assertThat(Hashes.ofCorrelation("größe")).isEqualTo(-202878879);
        assertThat(Hashes.ofCorrelation(null)).isZero();
        assertThat(StoredMessage.groupKey(Hashes.ofText("größe"), true)).isEqualTo(6589050011827002529L);
    }

    @Test
    void aKeyKeepsItsLayout() {
        assertThat(Backlog.key(7, Backlog.firstOrderAt(3) + 1)).isEqualTo((2L << 59) + (3 << 16) + 1);
    }

    /** A waiting PCF command has one, in the signature of its sender. */
    @Test
    void proofsKeepTheirCodes() {
        assertThat(List.of(Principal.Proof.values())).hasToString("[NONE, TOKEN, STORED, EXTERNAL, CERTIFICATE]");
    }
}
