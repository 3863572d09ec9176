package dev.detent.it.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import dev.detent.jms.AdminClient;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.server.RunningEngine;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.PasswordHash;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each thing that must stay out is planted with the word "planted" or the number 987654321 in it. */
class SupportBundleTest {
    @TempDir
    Path folder;

    @Test
    void describesARunningAndAStoppedEngineWithoutMessagesOrSecrets() throws Exception {
        Path data = Files.createDirectory(folder.resolve("data"));
        Files.writeString(folder.resolve("start.mqsc"), """
                DEFINE SUB('audit') TOPICSTR('t') SELECTOR('card = ''planted-literal'' AND pin = 987654321')
                DEFINE SUB('bad') TOPICSTR('t') SELECTOR('pin = 987654321 ''planted-in-a-fault''')
                DEFINE PROCESS('p') APPLICID('run --password planted') USERDATA('planted') ENVRDATA('planted')
                DEFINE QLOCAL('orders') TRIGDATA('planted')
                """);
        Files.writeString(data.resolve("sib.properties"), """
                store.jdbc.url=jdbc:oracle:thin:scott/planted-in-url@db?token=planted
                store.jdbc.password=planted-password
                link.password=planted-link
                planted-stray-line
                """);
        String hash = PasswordHash.of("planted");
        String token;
        try (EngineProcess engine = EngineProcess.startWith(
                        "-Dkeystore.pin=planted-option", folder, "--set", "startup.script=start.mqsc");
                JMSContext context = logInAsNewUser(engine, hash)) {
            Queue orders = context.createQueue("orders");
            context.createProducer()
                    .setProperty("card", "planted-value")
                    .setProperty("JMSXGroupID", "planted-group")
                    .setJMSCorrelationID("planted-correlation")
                    .send(orders, "planted-body");
            context.commit();
            assertThat(context.createConsumer(orders, "card = 'planted-value' OR pin = 987654321")
                            .receive())
                    .isNotNull();
            token = RunningEngine.read(data).token();

            Run.detent(folder, "support-bundle", "running.zip").exitsWith(0);
            assertThat(engine.run().err())
                    .as("the log has what the bundle must not")
                    .contains("planted");
            Files.writeString(folder.resolve("engine.log"), engine.run().err());
        }
        Run.detent(folder, "support-bundle", "--log", "engine.log", "stopped.zip")
                .exitsWith(0);

        Map<String, String> running = unzip("running.zip");
        assertThat(running.get("about.txt")).doesNotContain("missing");
        assertThat(running.get("jvm.txt")).contains("option: -Dkeystore.pin=?", "java.runtime.version");
        assertThat(running.get("threads.txt")).contains("detent-engine");
        assertThat(running.get("log.txt")).contains("DET2001I", "DET2402W");
        assertThat(running.get("files.txt")).contains("admin-token", "bytes free");
        assertThat(running.get("settings.txt")).contains("sib.properties");
        assertThat(running.get("definitions.mqsc")).contains("card = ? AND pin = ?");
        assertThat(running.get("status/queue-handle.txt")).contains("card = ? OR pin = ?");
        assertThat(running.get("metrics.txt")).contains("detent_queue_messages{queue=\"orders\"} 1.0");
        Map<String, String> stopped = unzip("stopped.zip");
        assertThat(stopped).containsOnlyKeys("about.txt", "jvm.txt", "files.txt", "settings.txt", "log-file.txt");
        assertThat(stopped.get("log-file.txt")).contains("DET2001I");
        for (Map<String, String> bundle : List.of(running, stopped)) {
            bundle.forEach(
                    (name, text) -> assertThat(text).as(name).doesNotContain("planted", "987654321", token, hash));
        }
    }

    private JMSContext logInAsNewUser(EngineProcess engine, String hash) throws Exception {
        try (AdminClient admin = new AdminClient(
                engine.url(), RunningEngine.read(folder.resolve("data")).token())) {
            admin.execute(
                    new AdminCommand(AdminCommand.Verb.DEFINE, AdminCommand.Subject.USER, "ann", Map.of("HASH", hash)));
            admin.execute(new AdminCommand(
                    AdminCommand.Verb.SET,
                    AdminCommand.Subject.AUTHREC,
                    "orders",
                    Map.of("OBJTYPE", "QUEUE", "PRINCIPAL", "ann", "AUTHADD", "PUT,GET")));
        }
        return new DetentConnectionFactory(engine.url()).createContext("ann", "planted", JMSContext.SESSION_TRANSACTED);
    }

    private Map<String, String> unzip(String name) throws IOException {
        Map<String, String> texts = new HashMap<>();
        try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(folder.resolve(name)))) {
            for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
                texts.put(entry.getName(), new String(zip.readAllBytes(), UTF_8));
            }
        }
        return texts;
    }
}
