package dev.detent.wire.settings;

import static dev.detent.wire.settings.Registry.BIND;
import static dev.detent.wire.settings.Registry.CLIENT_ID;
import static dev.detent.wire.settings.Registry.HEARTBEAT_INTERVAL;
import static dev.detent.wire.settings.Registry.HTTP_PORT;
import static dev.detent.wire.settings.Registry.NAME;
import static dev.detent.wire.settings.Registry.PORT;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.detent.wire.settings.Origin.Layer;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsSourcesTest {
    private static final String ALIAS = "com.ibm.ws.sib.jfapchannel.HEARTBEAT_INTERVAL";

    private final Properties system = new Properties();

    @TempDir
    Path data;

    @TempDir
    Path classes;

    @Test
    void givenBeatsTheFileBeatsSystemPropertiesBeatDefaults() throws IOException {
        write(data, "port=2\nhttp.port=2");
        system.putAll(Map.of("detent.port", "3", "detent.http.port", "3", "detent.name", "three"));

        Settings settings = load(Map.of("port", "1"));

        assertThat(settings.get(PORT)).isEqualTo(1);
        assertThat(settings.get(HTTP_PORT)).isEqualTo(2);
        assertThat(settings.get(NAME)).isEqualTo("three");
        assertThat(settings.isSet(NAME)).isTrue();
        assertThat(settings.get(BIND)).isEqualTo("127.0.0.1");
        assertThat(settings.isSet(BIND)).isFalse();
        assertThat(settings.list())
                .contains(
                        new Effective("port", "1", new Origin(Layer.ADMIN, "--set", "port")),
                        new Effective(
                                "http.port",
                                "2",
                                new Origin(
                                        Layer.FILE,
                                        data.resolve("sib.properties").toString(),
                                        "http.port")),
                        new Effective(
                                "name", "three", new Origin(Layer.SYSTEM, "the system properties", "detent.name")),
                        new Effective("bind", "127.0.0.1", new Origin(Layer.DEFAULT, "", "")));
    }

    @ParameterizedTest
    @CsvSource({
        ALIAS + ", heartbeat.interval, 300s, 60, 60s",
        ALIAS + "_PROPERTY, heartbeat.interval, 300s, 60, 60s",
        "com.ibm.ws.sib.jfapchannel.HEARTBEAT_TIMEOUT, heartbeat.timeout, 7s, 60, 60s",
        "com.ibm.ws.sib.jfapchannel.HEARTBEAT_TIMEOUT_PROPERTY, heartbeat.timeout, 7s, 60, 60s",
        "sib.trm.linger, , 3s, 60, 60s",
        "sib.trm.retry, , 30s, 60, 60s",
        "sib.msgstore.jdbcFailoverOnDBConnectionLoss, , true, FALSE, false",
        "sib.msgstore.jdbcInitialDatasourceWaitTimeout, , 900000ms, 60, 60ms",
        "sib.msgstore.jdbcStaleConnectionRetryDelay, , 2000ms, 60, 60ms",
        "sib.msgstore.jdbcConnectionRetryMaximumDuration, , 900000ms, 1m, 60000ms"
    })
    void sibsPropertiesKeepTheirNamesUnitsAndDefaults(
            String key, String ownName, String standard, String text, String shown) throws IOException {
        String name = ownName == null ? key : ownName;
        assertThat(load(Map.of()).list()).contains(new Effective(name, standard, Origin.DEFAULT));

        system.setProperty(key, text);
        assertThat(load(Map.of()).list())
                .contains(new Effective(name, shown, new Origin(Layer.SYSTEM, "the system properties", key)));
    }

    @Test
    void systemPropertiesNeedThePrefixExceptForAliases() throws IOException {
        system.putAll(Map.of("port", "3", "detent.other", "x", ALIAS, "30"));
        assertThat(load(Map.of()).isSet(PORT)).isFalse();
        assertThat(load(Map.of()).get(HEARTBEAT_INTERVAL)).isEqualTo(Duration.ofSeconds(30));

        write(data, "heartbeat.interval=20");
        assertThat(load(Map.of()).get(HEARTBEAT_INTERVAL)).isEqualTo(Duration.ofSeconds(20));
    }

    @Test
    void aFileMayLeadToAnotherAndEvenBackToItself(@TempDir Path elsewhere) throws IOException {
        Path shared = write(elsewhere, "port=2\nname=shared\nproperties.file=" + data.resolve("sib.properties"));
        write(data, "port=1\nproperties.file=" + shared);

        assertThat(load(Map.of()).get(PORT)).isEqualTo(1);
        assertThat(load(Map.of()).originOf(NAME).place()).isEqualTo(shared.toString());
    }

    @Test
    void readsOnlyTheFirstFileThatThereIs(@TempDir Path byProperty, @TempDir Path byAdmin) throws IOException {
        write(classes, "port=1\nname=classes");
        assertThat(load(Map.of()).get(PORT)).isEqualTo(1);

        write(data, "port=2");
        assertThat(load(Map.of()).get(PORT)).isEqualTo(2);
        assertThat(load(Map.of()).isSet(NAME)).isFalse();

        system.setProperty("detent.properties.file", write(byProperty, "port=3").toString());
        assertThat(load(Map.of()).get(PORT)).isEqualTo(3);

        assertThat(load(Map.of("properties.file", write(byAdmin, "port=4").toString()))
                        .get(PORT))
                .isEqualTo(4);
    }

    @Test
    void loadLooksAtThisJvmsPropertiesAndContextClassPath() throws IOException {
        write(classes, "port=1");
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        try (URLClassLoader classPath = classPath()) {
            thread.setContextClassLoader(classPath);
            System.setProperty("detent.client-id", "billing");

            Settings settings = Settings.load(Map.of(), "the URL", null);

            assertThat(settings.get(PORT)).isEqualTo(1);
            assertThat(settings.get(CLIENT_ID)).isEqualTo("billing");
        } finally {
            System.clearProperty("detent.client-id");
            thread.setContextClassLoader(before);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "port=1\nname=Zürich\n",
                "port=1\r\nname=Zürich\r\n",
                "port=1\rname=Zürich",
                "\uFEFFport=1\nname=Zürich",
                "\uFEFF# Ours\r\n\r\n  port = 1 \t\r\n \r\nname: Zürich  \r\n\r\n",
                "port=1\nname=Z\\u00fcrich"
            })
    void theFileReadsTheSameHoweverItWasSaved(String text) throws IOException {
        write(data, text);
        assertThat(load(Map.of()).get(PORT)).isEqualTo(1);
        assertThat(load(Map.of()).get(NAME)).isEqualTo("Zürich");
    }

    @Test
    void anUnknownNameInTheFileIsAWarning() throws IOException {
        Path file = write(data, "prot=1\nhttp.port=2");
        List<String> logged = new ArrayList<>();
        Logger logger = Logger.getLogger(Settings.class.getName());
        logger.setFilter(entry -> {
            logged.add(entry.getLevel() + " " + entry.getMessage());
            return false;
        });
        try {
            assertThat(Settings.DEFAULTS.complete(data).get(HTTP_PORT)).isEqualTo(2);
        } finally {
            logger.setFilter(null);
        }
        assertThat(logged)
                .containsExactly(
                        "WARNING DET1101W Unknown setting 'prot' in " + file + "; the nearest known name is port");
    }

    @Test
    void aBadValueNamesItsSourceEvenIfOverridden() throws IOException {
        Path file = write(data, "port=many");
        assertRefused(Map.of("port", "1"), "port in " + file + " is 'many'");

        write(data, "port=1");
        system.setProperty("detent.port", "some");
        assertRefused(Map.of(), "detent.port in the system properties is 'some'");
    }

    @Test
    void aFileThatCannotBeReadIsAnError() throws IOException {
        Path missing = data.resolve("missing.properties");
        assertRefused(Map.of("properties.file", missing.toString()), "Cannot read the settings file " + missing);

        Path file = write(data, "name=C:\\users");
        assertRefused(Map.of(), "write a backslash as \\\\");

        Files.writeString(file, "port=1", UTF_16);
        assertRefused(Map.of(), file + ": save it as UTF-8");

        write(data, "#".repeat((1 << 20) + 1));
        assertRefused(Map.of(), "over the limit of 1MiB");
    }

    private void assertRefused(Map<String, String> given, String reason) {
        assertThatIllegalArgumentException().isThrownBy(() -> load(given)).withMessageContaining(reason);
    }

    private Settings load(Map<String, String> given) throws IOException {
        try (URLClassLoader classPath = classPath()) {
            return Settings.of(given, "--set").complete(data, classPath, system, unknown -> {});
        }
    }

    private URLClassLoader classPath() throws IOException {
        return new URLClassLoader(new URL[] {classes.toUri().toURL()}, null);
    }

    private static Path write(Path folder, String text) throws IOException {
        return Files.writeString(folder.resolve("sib.properties"), text);
    }
}
