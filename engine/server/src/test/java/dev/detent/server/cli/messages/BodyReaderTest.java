package dev.detent.server.cli.messages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BodyReaderTest {
    @Test
    void cutsLinesAtEitherEndingAndKeepsEmptyOnes() throws IOException {
        BodyReader input = input("a\r\n\nb\rc\n");

        assertThat(input.line()).asString(UTF_8).isEqualTo("a");
        assertThat(input.line()).isEmpty();
        assertThat(input.line()).asString(UTF_8).isEqualTo("b\rc");
        assertThat(input.line()).isNull();
    }

    @Test
    void knowsWhetherTheNextLineHasCome() throws IOException {
        BodyReader input = input("a\nb\nc");

        assertThat(input.line()).asString(UTF_8).isEqualTo("a");
        assertThat(input.hasLineAtHand()).isTrue();
        assertThat(input.line()).asString(UTF_8).isEqualTo("b");
        assertThat(input.hasLineAtHand()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"\uFEFFab,ab", "a,a", "\uFEFCa,\uFEFCa"})
    void skipsAByteOrderMarkAndNothingElse(String text, String line) throws IOException {
        BodyReader input = input(text);
        input.skipByteOrderMark();

        assertThat(input.line()).asString(UTF_8).isEqualTo(line);
    }

    @Test
    void refusesABodyPastTheLimit() throws IOException {
        assertThat(input("1234").whole()).hasSize(4);
        assertThatIOException().isThrownBy(input("12345")::whole).withMessageContaining("over 4 bytes");
        assertThatIOException().isThrownBy(input("12345")::line).withMessageContaining("over 4 bytes");
    }

    private static BodyReader input(String text) {
        return new BodyReader(new ByteArrayInputStream(text.getBytes(UTF_8)), 4);
    }
}
