package dev.detent.bridge.config;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.server.cli.Failure;
import dev.detent.wire.settings.Registry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BridgeFileTest {
    private static final String FILE = """
            [bridge]
            state = state
            [detent]
            url = detent://127.0.0.1:7414
            [provider]
            jars = lib/*
            factory = com.example.Factory
            user = ops
            password.file = secret
            [route orders]
            from = provider queue jndi:jms/Orders
            to = detent topic orders/#
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void layOut() throws IOException {
        Files.createFile(Files.createDirectory(folder.resolve("lib")).resolve("client.jar"));
        Files.writeString(folder.resolve("secret"), "\uFEFF\"hunter # 2\"\r\n");
    }

    @Test
    void readsAFileAsWindowsSavesItWithPathsFromItsFolder() throws IOException {
        BridgeFile file =
                read("\uFEFF; note\n" + FILE.replace(" = ", "\u00a0=\t").replace("\n", " \r\n  "));

        assertThat(file.stateFolder()).isEqualTo(folder.resolve("state"));
        assertThat(file.detent().get(Registry.URL)).isEqualTo("detent://127.0.0.1:7414");
        assertThat(file.provider().classPath()).contains(folder.resolve("lib/client.jar"));
        assertThat(file.provider().password().value()).isEqualTo("\"hunter # 2\"");
        assertThat(file.provider().toString()).doesNotContain("hunter");
        assertThat(file.routes().get(0).from()).isEqualTo(new Endpoint(Side.PROVIDER, false, true, "jms/Orders"));
        assertThat(file.routes().get(0).to()).isEqualTo(new Endpoint(Side.DETENT, true, false, "orders/#"));
    }

    @Test
    void theFilesAndPasswordsOfTlsAreReadAsAnyOthers() throws IOException {
        var settings = read(FILE.replace("7414", "7414\ntls.trust = ca.pem\ntls.password.file = secret"))
                .detent();

        assertThat(settings.get(Registry.TLS_TRUST))
                .isEqualTo(folder.resolve("ca.pem").toString());
        assertThat(settings.get(Registry.TLS_PASSWORD).reveal()).isEqualTo("\"hunter # 2\"");
    }

    @Test
    void takesAnyOfTheFactorysValuesFromTheEnvironment() throws IOException {
        ProviderSpec provider =
                read(FILE.replace("user =", "factory.path.env = PATH\nuser =")).provider();

        assertThat(provider.properties()).singleElement().satisfies(property -> {
            assertThat(property.key()).isEqualTo("factory.path");
            assertThat(property.value()).isEqualTo(System.getenv("PATH"));
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            state = state          | mappings = 5                   | line 1: [bridge] needs the key state
            [bridge]               | # none                         | line 2: state needs a [heading]
            [detent]               | [engine]                       | line 3: [engine] is not known
            [detent]               | [provider]                     | line 5: [provider] comes twice
            7414                   | 7414~pasword = hunter          | 'pasword' in
            7414                   | 7414~client-id = a             | line 5: client-id belongs under
            lib/*                  | lib, missing.jar               | missing.jar, which does not exist
            user = ops             | password hunter                | line 8: expected a [heading]
            user = ops             | password = hunter              | line 9: password is already set in line 8
            user = ops             | # none                         | line 5: [provider] needs the key user
            user = ops             | user = "ops"                   | line 8: user has quotes
            user = ops             | user =                         | line 8: user has no value
            password.file = secret | password.env = NO_SUCH_NAME_   | line 9: password.env cannot be read
            [route orders]         | [route]                        | line 10: [route] needs a name
            provider queue         | artemis queue                  | line 11: from is 'artemis queue
            provider queue         | detent queue                   | line 11: from has jndi:
            jndi:jms/Orders        | DETENT.BRIDGE.REFUSED          | line 11: from is a queue that the bridge uses
            jndi:jms/Orders        | "ORDERS"                       | line 11: from has quotes
            detent topic           | provider topic                 | line 12: to is on the same side
            orders/#               | orders # new                   | line 12: to seems to end in a comment
            orders/#               | a~bach = 1                     | line 13: bach is not a key of [route orders]
            orders/#               | a~batch = 1,000                | line 13: batch is '1,000', but must be a whole
            orders/#               | a~refused = drop               | line 13: refused is 'drop', but must be set-aside or stop
            orders/#               | a~subscription = s             | line 13: subscription is only for
            orders/#               | a~[route b]~from = provider queue jndi:jms/Orders~to = detent queue b | line 14: from is also the source
            """)
    void namesAMistakeAndNoSecret(String right, String wrong, String complaint) {
        assertThatThrownBy(() -> {
                    BridgeFile file = read(FILE.replace(right, wrong.replace('~', '\n')));
                    file.detent();
                    file.provider();
                })
                .isInstanceOfAny(Failure.class, IllegalArgumentException.class)
                .hasMessageContaining(complaint)
                .hasMessageNotContaining("hunter");
    }

    @Test
    void refusesAnotherEncoding() throws IOException {
        Path file = Files.writeString(folder.resolve("wide.ini"), FILE, UTF_16);

        assertThatThrownBy(() -> new BridgeFile(file)).hasMessageContaining("save it as UTF-8");
    }

    private BridgeFile read(String text) throws IOException {
        return new BridgeFile(Files.writeString(folder.resolve("bridge.ini"), text));
    }

    @Test
    void refusesARingOfRoutes() throws IOException {
        String chain = FILE + """
                [route b]
                from = detent topic orders/#
                to = provider queue b
                [route c]
                from = provider queue b
                to = detent queue c
                """;
        String closing = "[route d]\nfrom = detent queue c\nto = provider queue ";

        assertThat(read(chain + closing + "b").routes()).hasSize(4);
        assertThatThrownBy(() -> read(chain + closing + "jndi:jms/Orders"))
                .hasMessageContaining("[route d] closes a ring");
    }
}
