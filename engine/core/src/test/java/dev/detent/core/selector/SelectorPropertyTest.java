package dev.detent.core.selector;

import static dev.detent.core.selector.Samples.message;
import static dev.detent.core.selector.Samples.truth;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Refusal;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SelectorPropertyTest {
    private static final int ROUNDS = 20_000;

    @Test
    void agreesWithANaiveEvaluator() {
        Random random = new Random(1);
        Map<String, Integer> outcomes = new HashMap<>();
        for (int round = 0; round < ROUNDS; round++) {
            NaiveSelectors naive = new NaiveSelectors(random);
            NaiveSelectors.Term term = naive.condition(round % 5);
            String expected = term.value() instanceof Boolean value ? (value ? "TRUE" : "FALSE") : "UNKNOWN";

            assertThat(truth(term.text(), message(naive.properties())))
                    .as("%s with %s", term.text(), naive.properties())
                    .isEqualTo(expected);
            outcomes.merge(expected, 1, Integer::sum);
        }
        assertThat(outcomes.values()).hasSize(3).allMatch(count -> count > ROUNDS / 20);
    }

    @Test
    void aDamagedSelectorWorksOrIsRefused() {
        Random random = new Random(2);
        String damage = "'()+-*/<>=,._ 019xbeEpLf%\0\uD83D";
        int refused = 0;
        for (int round = 0; round < ROUNDS; round++) {
            NaiveSelectors naive = new NaiveSelectors(random);
            StringBuilder text = new StringBuilder(naive.condition(2).text());
            for (int left = 1 + random.nextInt(3); left > 0; left--) {
                int at = random.nextInt(text.length());
                text.replace(at, at + random.nextInt(2), "" + damage.charAt(random.nextInt(damage.length())));
            }
            try {
                assertThat(truth(text.toString(), message(naive.properties()))).isNotEqualTo("BOTH");
            } catch (Refusal refusal) {
                assertThat(refusal.reason()).matches("The selector is invalid at column \\d+: expected [ -~]+");
                refused++;
            }
        }
        assertThat(refused).isBetween(ROUNDS / 20, ROUNDS - ROUNDS / 20);
    }
}
