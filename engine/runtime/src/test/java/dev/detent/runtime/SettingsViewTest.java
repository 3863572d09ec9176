package dev.detent.runtime;

import static dev.detent.wire.Refusal.Code.INVALID_REQUEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Passwords;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SettingsViewTest extends MachineFixture {
    @Test
    void showsValuesAndSourcesByNameOrPrefix() throws IOException {
        start(HEAP_BYTES, Map.of("heartbeat.interval", "1m"));

        assertThat(display("heartbeat.*"))
                .containsExactly(
                        Map.of(
                                "SETTING",
                                "heartbeat.interval",
                                "VALUE",
                                "60s",
                                "LAYER",
                                "ADMIN",
                                "SOURCE",
                                "heartbeat.interval in the test"),
                        Map.of("SETTING", "heartbeat.timeout", "VALUE", "7s", "LAYER", "DEFAULT", "SOURCE", "default"));
        assertThat(display("heartbeat")).isEmpty();
        caller.isRefused(new AdminCommand(Verb.ALTER, Subject.SETTING, "port", Map.of()), INVALID_REQUEST, "start");
    }

    @Test
    void showsTheDefaultsThatAUserChanges() throws IOException {
        start(HEAP_BYTES, Map.of("queues.auto-create", "true"));
        assertThat(display("security.anonymous").get(0)).containsEntry("VALUE", "true");

        caller.administer(
                new AdminCommand(Verb.DEFINE, Subject.USER, "alice", Map.of("HASH", Passwords.quickHashOf("sesame"))));

        assertThat(display("security.anonymous").get(0)).containsEntry("VALUE", "false");
        assertThat(display("queues.auto-create").get(0)).containsEntry("VALUE", "true");
    }

    private List<Map<String, String>> display(String pattern) {
        return caller.administer(AdminCommand.display(Subject.SETTING, pattern));
    }
}
