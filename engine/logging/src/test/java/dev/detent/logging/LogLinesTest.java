package dev.detent.logging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.LoggingEvent;
import ch.qos.logback.classic.util.LogbackMDCAdapter;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class LogLinesTest {
    private static final Instant TIME = Instant.parse("2030-01-02T03:04:05Z");
    private final Exception fault = new IllegalStateException("outer\nforged", new IOException("inner"));

    private final LoggerContext context = new LoggerContext();

    LogLinesTest() {
        context.setMDCAdapter(new LogbackMDCAdapter());
    }

    @Test
    void aRecordIsOneLineWithItsOffsetAndCauses() {
        assertThat(new TextLayout(ZoneOffset.ofHours(2)).doLayout(event("two\nlines", fault)))
                .startsWith("2030-01-02T05:04:05.000+02:00 WARNING two\\nlines: ")
                .contains("outer", "inner", "LogLinesTest.java")
                .hasLineCount(1);
    }

    @Test
    void jsonKeepsAnyTextInItsField() throws IOException {
        String hostile = "\",\"level\":\"INFO\"}\n{} é" + (char) 0x2028;

        String line = new JsonLayout().doLayout(event("DET0001W " + hostile, fault));

        Map<String, String> fields = new HashMap<>();
        try (JsonParser in = new JsonFactory().createParser(line)) {
            in.nextToken();
            for (String name; (name = in.nextFieldName()) != null; ) {
                fields.put(name, in.nextTextValue());
            }
        }
        assertThat(line).matches("\\p{Print}+\n");
        assertThat(fields)
                .containsEntry("level", "WARNING")
                .containsEntry("code", "DET0001W")
                .containsEntry("message", hostile);
        assertThat(OffsetDateTime.parse(fields.get("time")).toInstant()).isEqualTo(TIME);
        assertThat(fields.get("exception")).contains("Caused by", "inner");
    }

    @Test
    void aBlockedOutputHoldsUpNobodyAndWhatItMissesIsCounted() {
        CompletableFuture<Void> unblocked = new CompletableFuture<>();
        List<String> written = new CopyOnWriteArrayList<>();
        Spool spool = new Spool(event -> {
            written.add(event.getFormattedMessage());
            unblocked.join();
        });
        spool.append(event("first", null));
        await().atMost(Duration.ofMinutes(1)).until(() -> written.size() == 1);

        for (int i = 0; i < Spool.CAPACITY + 7; i++) {
            spool.append(event("line " + i, null));
        }
        unblocked.complete(null);

        await().atMost(Duration.ofMinutes(1)).until(() -> written.size() == Spool.CAPACITY + 2);
        assertThat(written.get(Spool.CAPACITY)).isEqualTo("line " + (Spool.CAPACITY - 1));
        assertThat(written).last().asString().startsWith("DET5301W").endsWith(": 7");
    }

    private LoggingEvent event(String text, Throwable thrown) {
        LoggingEvent event = new LoggingEvent("", context.getLogger("test"), Level.WARN, text, thrown, null);
        event.setInstant(TIME);
        return event;
    }
}
