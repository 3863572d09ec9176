package dev.detent.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.jms.transport.ClientSettings;
import dev.detent.wire.Login;
import dev.detent.wire.frame.Request;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a factory takes from {@code sib.properties}. */
class FactorySettingsTest extends PeerFixture {
    private static final String FILE_PROPERTY = "detent.properties.file";

    @TempDir
    Path folder;

    @AfterEach
    void forgetTheFile() {
        System.clearProperty(FILE_PROPERTY);
    }

    @Test
    void settingsForTlsThatTheUrlLeavesUnusedAreWarnedOf() throws Exception {
        save("tls.trust=ca.pem");
        List<String> lines = new ArrayList<>();
        Logger log = Logger.getLogger(ClientSettings.class.getName());
        log.setFilter(line -> !lines.add(line.getMessage()));
        try {
            new DetentConnectionFactory("detent://" + peer.address()).settings();
        } finally {
            log.setFilter(null);
        }

        assertThat(lines).singleElement().asString().contains("DET4008W", "not encrypted", "tls.trust");
    }

    @Test
    void aFactoryWithoutAUrlTakesTheFiles() throws Exception {
        String url = "detent://" + peer.address() + "?client-id=billing";
        Path file = save("url=" + url);
        DetentConnectionFactory factory = new DetentConnectionFactory();

        assertThat(factory.getUrl()).isEqualTo(url);
        assertThat(factory.settings().originOf(Registry.CLIENT_ID)).hasToString("client-id in url in " + file);
        connection = factory.createConnection();
        assertThat(connection.getClientID()).isEqualTo("billing");
    }

    @Test
    void aContainersSettingsBeatTheFilesUrlButNotItsOwn() throws Exception {
        save("url=detent://" + peer.address() + "?client-id=file");
        DetentConnectionFactory factory =
                DetentConnectionFactory.of(Settings.of(Map.of("client-id", "container"), "the test"));
        assertThat(factory.settings().get(Registry.CLIENT_ID)).isEqualTo("container");

        factory.setUrl("detent://" + peer.address() + "?client-id=url");
        assertThat(factory.settings().get(Registry.CLIENT_ID)).isEqualTo("url");
    }

    @Test
    void aBadValueNamesFileKeyAndForm() throws Exception {
        Path file = save("sib.trm.linger=soon");
        assertThatThrownBy(() -> connect(""))
                .isInstanceOf(JMSException.class)
                .hasMessageContaining("sib.trm.linger in " + file + " is 'soon', but must be a time");

        save("url=orders");
        assertThatThrownBy(new DetentConnectionFactory()::settings)
                .hasMessageContainingAll("url in " + file, "must be detent://HOST:PORT");
    }

    @Test
    void theSettingsLoginServesOnlyAConnectionWithoutOne() throws Exception {
        Path secret = Files.writeString(folder.resolve("secret"), "sesame\n");
        save("user=alice\npassword.file=" + secret.toString().replace('\\', '/'));

        connect("").close();
        assertThat(peer.next(Request.Hello.class).login()).isEqualTo(new Login("alice", "sesame"));

        Files.delete(secret);
        assertThatThrownBy(() -> connect(""))
                .isInstanceOf(JMSSecurityException.class)
                .hasMessageContainingAll("password.file in", secret.toString());

        connection = peer.factory("").createConnection("bob", "barley");
        assertThat(peer.next(Request.Hello.class).login()).isEqualTo(new Login("bob", "barley"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"?password=sesame", ";password=sesame", "?call.timeout=1;password=sesame", "?pasword=sesame"})
    void aPasswordInTheUrlIsRefusedAndNotRepeated(String query) {
        assertThatThrownBy(peer.factory(query)::createConnection)
                .hasFieldOrPropertyWithValue("errorCode", "INVALID_URL")
                .hasMessageNotContaining("sesame");
    }

    @Test
    void aConnectionShowsTheAgreedHeartbeat() throws Exception {
        peer.welcomeWith(60_000, 1500, 1);

        assertThat(connect("?heartbeat.interval=5"))
                .hasToString("A connection to the engine peer (heartbeat.interval=60s, heartbeat.timeout=1500ms)");
    }

    private Path save(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("sib.properties"), text);
        System.setProperty(FILE_PROPERTY, file.toString());
        return file;
    }
}
