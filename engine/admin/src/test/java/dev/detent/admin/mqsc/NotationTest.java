package dev.detent.admin.mqsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NotationTest {
    @Test
    void valuesSwitchesAndFlagsAreRead() {
        assertThat(Notation.parse("descr('It''s (new)'), boqname(failed) NOSHARE replace NOLOCAL(yes)"))
                .isEqualTo(Map.of(
                        "DESCR", "It's (new)", "BOQNAME", "FAILED", "SHARE", "NO", "REPLACE", "YES", "NOLOCAL", "YES"));
        assertThat(Notation.parse(" ")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"DESCR", "NODESCR", "MAXDEPTH(5", "MAXDEPTH=5", "SHARE NOSHARE"})
    void aSlipIsPointedOut(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Notation.parse(text))
                .withMessageContaining("column");
    }
}
