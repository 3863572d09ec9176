package dev.detent.it.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The registry refuses a name that it does not know, and a value of the wrong form. */
class DeployFilesTest {
    private static final Pattern OPTION = Pattern.compile("--set[=\", ]+([^=]+)=([^\\s\"]+)");
    private static final Pattern PROPERTY = Pattern.compile("(?m)^    ([^=\\s]+)=(.*)$");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"detent.service", "Dockerfile"})
    void aServiceMakesNoStore(String file) throws IOException {
        assertThat(settingsIn(file, OPTION).get(Registry.STORE_CREATE)).isFalse();
    }

    @Test
    void theGroupIsSecuredAndMakesNoStore() throws IOException {
        Settings shared = settingsIn("kubernetes/1-settings.yaml", PROPERTY);

        assertThat(shared.get(Registry.STORE_CREATE)).isFalse();
        assertThat(shared.get(Registry.TLS_CERTIFICATE)).isNotEmpty();
        assertThat(shared.isSet(Registry.RAFT_SECRET)).isTrue();
        assertThat(read("kubernetes/3-group.yaml"))
                .contains(
                        "{name: clients, containerPort: " + shared.get(Registry.PORT) + "}",
                        "{name: https, containerPort: " + shared.get(Registry.HTTP_PORT) + "}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"kubernetes/2-init.yaml", "kubernetes/3-group.yaml"})
    void aPodIsAmongThePeers(String file) throws IOException {
        String peers = settingsIn("kubernetes/1-settings.yaml", PROPERTY).get(Registry.RAFT_PEERS);

        assertThat(peers).startsWith(settingsIn(file, OPTION).get(Registry.RAFT_ID) + "@");
    }

    private Settings settingsIn(String file, Pattern setting) throws IOException {
        String secret = Files.writeString(folder.resolve("secret"), "made for this test alone")
                .toString();
        Map<String, String> given = new HashMap<>();
        setting.matcher(read(file).replace("$(POD)", "detent-0"))
                .results()
                .forEach(found ->
                        given.put(found.group(1), found.group(2).endsWith(".secret") ? secret : found.group(2)));
        assertThat(given).isNotEmpty();
        return Settings.of(given, file);
    }

    private static String read(String file) throws IOException {
        return Files.readString(Path.of("../../deploy", file));
    }
}
