package dev.detent.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import org.junit.jupiter.api.Test;

class TextTest {
    @Test
    void escapesWhatATerminalWouldObey() {
        String hostile = new String(new int[] {0x1b, 0x9b, 0x7f, 0x202e, 0x2028, '\r'}, 0, 6);

        assertThat(Text.escaped(hostile + "\\r é 😀")).isEqualTo("\\u001b\\u009b\\u007f\\u202e\\u2028\\r\\\\r é 😀");
    }

    @Test
    void aLogRecordIsOneLineWithItsOffsetAndCauses() {
        LogRecord record = new LogRecord(Level.SEVERE, "two\nlines");
        record.setInstant(Instant.parse("2030-01-02T03:04:05Z"));
        record.setThrown(new IllegalStateException("outer", new IOException("inner")));

        assertThat(new ConsoleLog(ZoneOffset.ofHours(2)).format(record))
                .startsWith("2030-01-02T05:04:05.000+02:00 ERROR two\\nlines: ")
                .contains("outer", "inner", "TextTest.java")
                .hasLineCount(1);
    }

    @Test
    void aTableLinesUpItsColumns() {
        assertThat(Table.of(List.of(List.of("QUEUE", "DEPTH"), List.of("a\nlong", ""))))
                .isEqualTo("QUEUE    DEPTH\na\\nlong  -");
    }
}
