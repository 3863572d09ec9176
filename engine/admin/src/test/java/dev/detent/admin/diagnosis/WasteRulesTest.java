package dev.detent.admin.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Queues that are too deep for a test to fill. */
class WasteRulesTest {
    @ParameterizedTest
    @CsvSource({"200, 200, true", "1, 200, false", "3, 3, false"})
    void scansThatKeepStartingAgainScrollEvenIfNoneComesThrough(String opens, String emptyGets, boolean scrolls) {
        TypedRow queue = new TypedRow(Map.of("QUEUE", "replies", "CURDEPTH", "10000000", "IPPROCS", "1"));
        TypedRow use = new TypedRow(Map.of(
                "QUEUE", "replies", "RECENTSKIPPED", "9000000", "RECENTOPENS", opens, "RECENTEMPTYGETS", emptyGets));
        Survey survey = new Survey(
                TypedRow.NONE,
                Map.of("replies", queue),
                List.of(),
                List.of(use),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of());

        assertThat(WasteRules.apply(survey))
                .extracting(Finding::kind)
                .isEqualTo(scrolls ? List.of(Finding.Kind.SCROLLING_SELECTOR) : List.of());
    }
}
