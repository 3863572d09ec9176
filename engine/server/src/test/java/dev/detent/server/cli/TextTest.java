package dev.detent.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TextTest {
    @Test
    void escapesWhatATerminalWouldObey() {
        String hostile = new String(new int[] {0x1b, 0x9b, 0x7f, 0x202e, 0x2028, '\r'}, 0, 6);

        assertThat(Text.escaped(hostile + "\\r é 😀")).isEqualTo("\\u001b\\u009b\\u007f\\u202e\\u2028\\r\\\\r é 😀");
    }

    @Test
    void aTableLinesUpItsColumns() {
        assertThat(Table.of(List.of(List.of("QUEUE", "DEPTH"), List.of("a\nlong", ""))))
                .isEqualTo("QUEUE    DEPTH\na\\nlong  -");
    }
}
