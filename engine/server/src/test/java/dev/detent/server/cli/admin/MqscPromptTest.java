package dev.detent.server.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.admin.mqsc.Session;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MqscPromptTest {
    private static final String PREVIOUS_LINE = "\u0010";

    @TempDir
    Path folder;

    private final List<AdminCommand> changes = new ArrayList<>();
    private final Administrator engine = commands -> {
        commands.stream()
                .filter(command -> command.verb() != AdminCommand.Verb.DISPLAY)
                .forEach(changes::add);
        return List.of(AdminResult.of(List.of(Map.of("QUEUE", "ORDERS"))));
    };

    @Test
    void completesKeywordsAndNamesAcrossAContinuation() throws IOException {
        type("alt\t qloc\t(or\t +\nmaxd\t(5) descr('a\\b  !!')\nend\n");

        assertThat(changes)
                .containsExactly(new AdminCommand(
                        AdminCommand.Verb.ALTER,
                        AdminCommand.Subject.QUEUE,
                        "ORDERS",
                        Map.of("MAXDEPTH", "5", "DESCR", "a\\b  !!")));
    }

    @Test
    void remembersCommandsButNotTheirSecrets() throws IOException {
        type("def authinfo(a) ldappwd('hunter2')\nclear ql(a)\nend\n");
        type(PREVIOUS_LINE + PREVIOUS_LINE + "\nend\n");

        assertThat(changes).extracting(AdminCommand::name).containsExactly("A", "A");
        assertThat(folder.resolve("history")).content().contains("ldappwd").doesNotContain("hunter2");
    }

    private void type(String keys) throws IOException {
        Terminal terminal = new DumbTerminal(
                "test",
                "xterm",
                new ByteArrayInputStream(keys.getBytes(UTF_8)),
                OutputStream.nullOutputStream(),
                UTF_8);
        terminal.setSize(new Size(120, 40));
        try (MqscPrompt prompt = new MqscPrompt(terminal, folder.resolve("history"), engine)) {
            new Session(engine, text -> {}, false).run(prompt);
        }
    }
}
