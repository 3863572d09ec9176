package dev.detent.core.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UsageTableTest {
    private final UsageTable<String> table = new UsageTable<>(2, "others");

    @Test
    void theLineThatIsUnusedTheLongestGivesWay() {
        table.release(table.acquire("a"));
        table.release(table.acquire("b"));
        table.release(table.acquire("a"));
        table.acquire("c");

        assertThat(table.lines()).extracting(UsageTable.Line::key).containsExactlyInAnyOrder("a", "c");
    }

    @Test
    void whileAllAreInUseTheRestShareOne() {
        IntStream.range(0, 100).forEach(i -> table.acquire("k" + i));

        assertThat(table.lines()).extracting(UsageTable.Line::key).containsExactlyInAnyOrder("k0", "k1", "others");
    }
}
