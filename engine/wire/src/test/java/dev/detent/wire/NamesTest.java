package dev.detent.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.List;
import org.junit.jupiter.api.Test;

class NamesTest {
    @Test
    void takesAnyVisibleTextUpToTheLimit() {
        for (String name : List.of("a", "orders/€ *", "x".repeat(Names.MAX_LENGTH))) {
            assertThat(Address.queue(name).checked().name()).isEqualTo(name);
        }
    }

    @Test
    void refusesNamesThatAreEmptyTooLongOrBreakALine() {
        for (String name : List.of("", "x".repeat(Names.MAX_LENGTH + 1), "a\nb", "a\u0085")) {
            assertThatExceptionOfType(Refusal.class)
                    .isThrownBy(Address.topic(name)::checked)
                    .matches(refusal -> refusal.code() == Refusal.Code.INVALID_DESTINATION);
        }
    }

    @Test
    void anIdReadsTheSameAsItsBytes() {
        Id id = new Id(-1, 2, 0xAB);
        Encoder out = new Encoder(0);
        id.write(out);
        assertThat(Id.format(out.toBytes()))
                .isEqualTo(id.toString())
                .isEqualTo("ID:ffffffffffffffff000000000000000200000000000000ab");
    }
}
