package dev.detent.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Replays each target's seeds without Jazzer. Seeds that the product came to refuse would leave the fuzzer at the door. */
class SeedsTest {
    static Set<String> targets() {
        return Targets.ALL.keySet();
    }

    @ParameterizedTest
    @MethodSource("targets")
    void everySeedIsAccepted(String name) throws Exception {
        Target target = Targets.ALL.get(name).call();
        List<byte[]> seeds = target.seeds();
        assertThat(seeds).isNotEmpty();
        assertThat(target.dictionary()).doesNotContainNull();
        for (int i = 0; i < seeds.size(); i++) {
            assertThat(target.check(seeds.get(i))).as("seed %d is accepted", i).isTrue();
        }
        byte[] last = seeds.get(seeds.size() - 1);
        target.check(Arrays.copyOf(last, last.length / 2));
    }
}
