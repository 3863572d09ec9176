package dev.detent.core.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UsageTableTest {
    private final UsageTable<String> register = new UsageTable<>(2, "others");

    @Test
    void theLineThatIsUnusedTheLongestGivesWay() {
        register.release(register.acquire("a"));
        register.release(register.acquire("b"));
        register.release(register.acquire("a"));
        register.acquire("c");

        assertThat(register.lines()).extracting(UsageTable.Line::key).containsExactlyInAnyOrder("a", "c");
    }

    @Test
    void whileAllAreInUseTheRestShareOne() {
        IntStream.range(0, 100).forEach(i -> register.acquire("k" + i));

        assertThat(register.lines()).extracting(UsageTable.Line::key).containsExactlyInAnyOrder("k0", "k1", "others");
    }
}
