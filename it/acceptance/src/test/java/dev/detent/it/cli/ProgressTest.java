package dev.detent.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProgressTest extends CommandFixture {
    private static final String ALL = ": 3 of 3 messages (100%)";

    @Test
    void eachLongCommandCountsItsWorkOnStandardError() throws Exception {
        String queue = "SYSTEM.DEAD.LETTER.QUEUE";
        for (int i = 0; i < 3; i++) {
            send(queue, session.createTextMessage("order"));
        }

        assertThat(progressOf("backup copy", 0)).contains("Copying" + ALL, "Checking the copy");
        assertThat(progressOf("backup --data copy second", 0)).contains("Reading: ", "Copying" + ALL);
        assertThat(progressOf("restore --data restored copy", 0)).contains("Restoring" + ALL);
        assertThat(progressOf("verify --data restored", 0)).contains("Checking" + ALL);
        assertThat(progressOf("export file --queue " + queue, 0)).contains("Exporting" + ALL);
        assertThat(progressOf("import file --queue orders", 0)).contains("file: 3 messages", "Importing" + ALL);
        assertThat(progressOf("dead-letters redrive --all", 5)).contains("Sending back" + ALL);
        assertThat(progressOf("queue clear orders", 0)).contains("Clearing the queue orders");
    }

    private String progressOf(String command, int exitCode) throws Exception {
        Run run = run(Map.of("DETENT_PROGRESS", "always"), command).exitsWith(exitCode);
        assertThat(run.out()).hasLineCount(command.startsWith("restore") ? 2 : 1);
        return run.err();
    }
}
