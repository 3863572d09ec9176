package dev.detent.wire.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.wire.Refusal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionNameTest {
    @Test
    void readsTheFormsOfMqAndOfUrls() {
        assertThat(ConnectionName.listIn("a(1414), b.example (1),c,d:2,::1(3),[::1]:4,fe80::1"))
                .map(ConnectionName::toString)
                .containsExactly("a(1414)", "b.example(1)", "c(7414)", "d(2)", "::1(3)", "::1(4)", "fe80::1(7414)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a(0)", "a(65536)", "a:0", "a(x)", "a(1", "a,", "(1)", "a b", "<HOST>(1414)", "a:1(2)"})
    void refusesAnythingElse(String text) {
        assertThatThrownBy(() -> ConnectionName.listIn(text))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("HOST(PORT)");
    }
}
