package dev.detent.jms.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.detent.jms.transport.EngineUrl.Host;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EngineUrlTest {
    @Test
    void readsAddressesInOrder() {
        EngineUrl url = EngineUrl.parse("detent://a:1,my_host,[::1]:2,[::1]/?client-id=a+b%26c");

        assertThat(url.hosts())
                .containsExactly(
                        new Host("a", 1), new Host("my_host", 7414), new Host("[::1]", 2), new Host("[::1]", 7414));
        assertThat(url.options()).isEqualTo(Map.of("client-id", "a+b&c"));
    }

    @Test
    void anEmbeddedLocationIsLiteralAndTakesEngineSettings() {
        assertThat(EngineUrl.parse("detent:embedded:C:\\my data%?name=x"))
                .isEqualTo(new EngineUrl(List.of(), false, "C:\\my data%", Map.of("name", "x")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tcp://a                             | must be detent://
            detent:embedded:                    | must be detent://
            detent://a?tls.trust=ca.pem         | must start with detents://
            detents://a?tls.password=secret     | tls.password.file
            detent://                           | must be HOST
            detent://a,                         | must be HOST
            detent://a:0                        | 1 to 65535
            detent://a:65536                    | 1 to 65535
            detent://::1                        | [IPV6]
            detent://a/path                     | a/path
            detent://me:secret@a                | login
            detent://a?secret                   | NAME=VALUE
            detent://a?client-id=secret%        | % escape
            detent://a?client-id=a&client-id=b  | client-id twice
            detent://a?queues.auto-create=false | queues.auto-create is a setting of the engine
            """)
    void saysWhatIsWrong(String url, String complaint) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> EngineUrl.parse(url))
                .withMessageContaining(complaint)
                .withMessageNotContaining("secret");
    }
}
