package dev.detent.runtime.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Logbook;
import dev.detent.wire.RecentLines;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RedactionTest {
    @Test
    void keepsOnlyTheEnginesLinesAndNoAuditEntry() {
        Stream<String> log = Stream.of(
                "WARNING DET1006W A message listener threw: planted, after DET3001W",
                "WARNING DET4102W Not in the audit log: {\"what\":\"DEFINE PROCESS p {USERDATA=planted}\"}",
                "{\"code\":\"DET4102W\",\"message\":\"Not in the audit log: planted\"}",
                "WARNING DET2201W Closing 'planted', for good");

        assertThat(Redaction.logLines(log))
                .containsExactly(
                        "WARNING DET4102W Not in the audit log",
                        "{\"code\":\"DET4102W\",\"message\":\"Not in the audit log",
                        "WARNING DET2201W Closing '?', for good");
    }

    @Test
    void withholdsAQuotationThatWasCutShort() {
        Logbook.of(RedactionTest.class).write("DET2401I", "Quoting 'one' and '" + "planted ".repeat(130) + "'");

        assertThat(Redaction.logLines(RecentLines.all().stream()))
                .anyMatch(line -> line.endsWith("Quoting '?'"))
                .noneMatch(line -> line.contains("planted"));
    }
}
