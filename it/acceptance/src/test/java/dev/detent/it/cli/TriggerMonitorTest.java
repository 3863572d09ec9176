package dev.detent.it.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Run;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.mq.TriggerMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TriggerMonitorTest extends CommandFixture {
    private static final String INITIATION = "SYSTEM.DEFAULT.INITIATION.QUEUE";
    private static final String DEAD = "SYSTEM.DEAD.LETTER.QUEUE";
    private static final String REASON = "JMS_Detent_DeadLetterReason";

    @Test
    void givesAProgramItsOwnArgumentsAndTheTriggersTextsAsVariables() throws Exception {
        allow("printf '<%s>' \"$@\"; echo; env; exit 3");
        String data = "--all; $(touch made) `touch made` 'é\"";
        define("orders", "billing", Map.of("USERDATA", data, "ENVRDATA", "& PATH=/nowhere"));
        Run monitor =
                monitor(Map.of("DETENT_PASSWORD", "sesame", "OTHER", "hidden", "WANTED", "yes"), " --pass-env WANTED");

        send("orders", session.createMessage());

        awaitLog(monitor, "for the queue orders exited with 3");
        assertThat(monitor.terminate().exitsWith(0).out().lines())
                .contains(
                        "<two words><$HOME>",
                        "WANTED=yes",
                        "DETENT_TRIGGER_QUEUE=orders",
                        "DETENT_TRIGGER_TRIGDATA=urgent",
                        "DETENT_TRIGGER_USERDATA=" + data,
                        "DETENT_TRIGGER_ENVRDATA=& PATH=/nowhere")
                .noneMatch(line -> line.contains("sesame") || line.contains("hidden"));
        assertThat(folder.resolve("made")).doesNotExist();
        assertThat(browse(INITIATION)).isEmpty();
    }

    @Test
    void makesADeadLetterOfWhatStartsNothing() throws Exception {
        Path program = allow("touch made");
        define("orders", program.toString(), Map.of());
        Run monitor = monitor(Map.of(), "");

        send("orders", session.createMessage());
        awaitLog(monitor, "is not on the trigger monitor's allow-list");
        send(INITIATION, session.createTextMessage("billing"));
        sendTrigger("line\nbreak");
        Files.delete(program);
        sendTrigger("");
        awaitLog(monitor, "could not be started");

        assertThat(browse(DEAD))
                .extracting(letter -> letter.getStringProperty(REASON))
                .satisfiesExactly(
                        reason -> assertThat(reason).contains(program.toString(), "allow-list"),
                        reason -> assertThat(reason).contains("not a trigger message"),
                        reason -> assertThat(reason).contains("control characters"),
                        reason -> assertThat(reason).contains("could not be started"));
        assertThat(folder.resolve("made")).doesNotExist();

        administer(Verb.ALTER, Subject.QUEUE, DEAD, Map.of("PUT", "DISABLED"));
        sendTrigger("");
        awaitLog(monitor, "It goes back");
        monitor.terminate().exitsWith(0);
        assertThat(browse(INITIATION).size() + browse(DEAD).size()).isEqualTo(5);
    }

    @Test
    void runsNoMoreThanItsLimitAndEndsWhatOutlastsAStop() throws Exception {
        allow("echo running; exec sleep 90");
        for (int sent = 0; sent < 3; sent++) {
            sendTrigger("");
        }
        Run monitor = monitor(Map.of(), " --max-running 2 --stop-timeout 0");
        monitor.awaitOutput("running\nrunning\n");

        assertThat(monitor.terminate().exitsWith(0).err().lines())
                .filteredOn(line -> line.contains("Started") || line.contains("exited with 143"))
                .hasSize(4);
        assertThat(browse(INITIATION)).hasSize(1);
    }

    @Test
    void outlivesARestartButNotAnAdministratorsStop() throws Exception {
        allow("echo \"serving $DETENT_TRIGGER_QUEUE\"");
        define("orders", "billing", Map.of());
        Run monitor = monitor(Map.of(), "");

        stopEngine();
        awaitLog(monitor, "Trying again");
        startEngine();
        send("orders", session.createMessage());
        monitor.awaitOutput("serving orders");

        String id = administer(Verb.DISPLAY, Subject.QUEUE_HANDLE, INITIATION, Map.of())
                .get(0)
                .get("CONN");
        administer(Verb.STOP, Subject.CONNECTION, id, Map.of());
        monitor.exitsWith(1);
    }

    @Test
    void startsNothingWithAWrongList() throws Exception {
        Files.writeString(folder.resolve("programs.json"), "{\n\"billing\": [\"run\"]}");

        assertThat(run("trigger-monitor --data data --allow-list programs.json")
                        .exitsWith(2)
                        .err())
                .contains("programs.json, line 2", "not an absolute path");
    }

    private Path allow(String script) throws IOException {
        Path program = Files.writeString(folder.resolve("program"), "#!/bin/sh\n" + script + "\n");
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
        Files.writeString(
                folder.resolve("programs.json"), "{\"billing\": [\"" + program + "\", \"two words\", \"$HOME\"]}");
        return program;
    }

    private void define(String queue, String application, Map<String, String> more) throws JMSException {
        administer(Verb.DEFINE, Subject.PROCESS, "P", more);
        administer(Verb.ALTER, Subject.PROCESS, "P", Map.of("APPLICID", application));
        administer(
                Verb.DEFINE,
                Subject.QUEUE,
                queue,
                Map.of("TRIGGER", "YES", "INITQ", INITIATION, "PROCESS", "P", "TRIGDATA", "urgent"));
    }

    private Run monitor(Map<String, String> environment, String options) throws IOException {
        Run monitor = run(environment, "trigger-monitor --data data --allow-list programs.json" + options);
        monitor.awaitOutput("Monitoring the queue " + INITIATION);
        return monitor;
    }

    private void sendTrigger(String userData) throws JMSException {
        Message message = session.createBytesMessage();
        for (Map.Entry<String, Object> property : new TriggerMessage("orders", "P", "", "billing", "", userData)
                .properties()
                .entrySet()) {
            message.setObjectProperty(property.getKey(), property.getValue());
        }
        send(INITIATION, message);
    }

    private static void awaitLog(Run monitor, String text) {
        await().atMost(Run.PATIENCE).until(() -> monitor.err().contains(text) || !monitor.isAlive());
        assertThat(monitor.err()).contains(text);
    }
}
