package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.core.index.Footprint;
import dev.detent.core.state.Memory;
import org.junit.jupiter.api.Test;

class LinkMemoryTest extends BusFixture {

    /** The deep queue is refused, while the dead-letter queue would still have room. */
    @Test
    void aLinkWaitsForMemoryBeyondItsRetriesAndMakesNoDeadLetter() {
        bus.link(a, b, "", "MRRTY(0)");
        send(0, 300);
        Memory memory = b.machine.owner().broker().ledger().memory();
        Memory.Share ballast = memory.newShare(Footprint.Part.DEFINITIONS);
        ballast.add(memory.limit() - memory.footprint().bytes() - 100_000);

        send(300, 310);
        bus.pass(60_000);
        assertThat(b.status("A.B")).containsEntry("STATUS", "PAUSED");
        assertThat(b.status("A.B").values()).anyMatch(text -> text.contains("more messages on the queue IN"));
        assertThat(b.depthOf(DEAD_LETTERS)).isZero();
        assertThat(a.depthOf("B")).isEqualTo(10);

        ballast.set(0);
        bus.pass(1000);
        assertThat(b.lettersOn("IN")).isEqualTo(numbers(0, 310));
        assertThat(a.depthOf("B")).isZero();
    }
}
