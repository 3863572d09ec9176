package dev.detent.it.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import dev.detent.jms.AdminClient;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.server.RunningEngine;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Login;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The user commands, and what follows from there being a user. No secret may show in any output. */
class LoginTest {
    private static final String PASSWORD = "correct horse";
    private static final String OTHER_PASSWORD = "battery staple";

    /** Hashing is several times slower without the optimising compiler. */
    private static final String FULL_SPEED = "-XX:TieredStopAtLevel=4";

    @TempDir
    Path folder;

    private final List<Run> runs = new ArrayList<>();
    private final List<String> secrets = new ArrayList<>(List.of(PASSWORD, OTHER_PASSWORD));

    @AfterEach
    void noSecretWasShown() {
        runs.forEach(Run::kill);
        runs.forEach(run -> assertThat(run.out() + run.err()).doesNotContain(secrets));
    }

    @Test
    void theFirstUserSecuresARunningEngine() throws Exception {
        EngineProcess engine = start();
        String remote = " --url " + engine.url();
        run("send -q early open" + remote).exitsWith(0);

        assertThat(withPassword(PASSWORD, "user add alice").exitsWith(0).out()).contains("secures the engine");

        assertThat(run("browse -q early" + remote).exitsWith(1).err()).contains("needs a login", "--user");
        assertThat(withPassword(PASSWORD, "receive -q early --user alice" + remote)
                        .exitsWith(1)
                        .err())
                .contains("alice lacks the right GET on the queue early");
        assertThat(run("rights grant put,get -q * --principal alice")
                        .exitsWith(0)
                        .out())
                .containsPattern("QUEUE +\\* +PRINCIPAL +alice +GET,PUT");
        assertThat(withPassword(PASSWORD, "receive -q early --user alice" + remote)
                        .exitsWith(0)
                        .out())
                .isEqualTo("open\n");
        assertThat(withPassword(PASSWORD, "send -q late x --user alice" + remote)
                        .exitsWith(1)
                        .err())
                .contains("late", "is not defined");
        run("queue define late").exitsWith(0);
        run("send -q late --data data by-token").exitsWith(0);
        assertThat(withPassword(OTHER_PASSWORD, "browse -q late --user alice --data data")
                        .exitsWith(1)
                        .err())
                .contains("user name or password is wrong");
    }

    @Test
    void aUserAddedToANewFolderIsTheOnlyWayInFromTheFirstStart() throws Exception {
        Files.writeString(folder.resolve("secret"), PASSWORD + "\r\n");
        assertThat(run("user add alice --password-file secret").exitsWith(0).out())
                .contains("Made a new store", "secures the engine");
        try (Stream<Path> files = Files.walk(folder.resolve("data")).filter(Files::isRegularFile)) {
            assertThat(files)
                    .noneMatch(file -> file.endsWith("admin-token"))
                    .allSatisfy(file -> assertThat(
                                    Files.readString(file, ISO_8859_1).contains(PASSWORD))
                            .as("%s holds the password", file)
                            .isFalse());
        }

        EngineProcess engine = start();

        logIn(engine, "alice", PASSWORD).close();
        assertThatExceptionOfType(JMSSecurityException.class).isThrownBy(engine::connect);
        String wrongPassword = refusal(engine, "alice", OTHER_PASSWORD);
        assertThat(refusal(engine, "mallory", PASSWORD)).isEqualTo(wrongPassword);
        assertThat(refusal(engine, "", PASSWORD)).isEqualTo(wrongPassword);
        assertThat(refusal(engine, "alice", token())).isEqualTo(wrongPassword);
    }

    @Test
    void changesAndRemovesUsersButKeepsTheLast() throws Exception {
        EngineProcess engine = start();
        withPassword(PASSWORD, "user add alice --group ops --group apps").exitsWith(0);
        assertThat(withPassword(PASSWORD, "user add bob").exitsWith(0).out()).isEqualTo("Added the user bob.\n");
        assertThat(withPassword(OTHER_PASSWORD, "user add bob").exitsWith(1).err())
                .contains("already defined");
        logIn(engine, "alice", PASSWORD).close();
        logIn(engine, "bob", PASSWORD).close();

        withPassword(OTHER_PASSWORD, "user passwd alice").exitsWith(0);
        run("user remove bob").exitsWith(0);

        refusal(engine, "alice", PASSWORD);
        refusal(engine, "bob", PASSWORD);
        logIn(engine, "alice", OTHER_PASSWORD).close();
        engine.close(); // Killed, so its address stays in the folder.
        assertThat(run("user remove alice").exitsWith(1).err()).contains("open to all");
        assertThat(run("user list").exitsWith(0).out()).matches("USER +ADMIN +GROUPS\nalice +NO +apps,ops\n");
    }

    @Test
    void settingsKeepAnEngineWithUsersOpenButNeverItsAdministration() throws Exception {
        EngineProcess engine = start("--set", "security.anonymous=true", "--set", "queues.auto-create=true");
        withPassword(PASSWORD, "user add alice").exitsWith(0);

        run("send -q undefined x --url " + engine.url()).exitsWith(0);
        refusal(engine, "alice", OTHER_PASSWORD);
        for (String notTheToken : List.of("", PASSWORD)) {
            assertThatExceptionOfType(JMSSecurityException.class).isThrownBy(() -> {
                try (AdminClient admin = new AdminClient(engine.url(), notTheToken)) {
                    admin.execute(AdminCommand.display(AdminCommand.Subject.USER, "*"));
                }
            });
        }
    }

    @Test
    void takesNoPasswordFromAnArgumentAndDoesNotRepeatIt() throws Exception {
        assertThat(run("user add alice", PASSWORD).exitsWith(2).err()).contains("not expected");
        assertThat(run("receive -q q --user alice --password", PASSWORD)
                        .exitsWith(2)
                        .err())
                .contains("--password");
        assertThat(run("user add alice", "--password=" + PASSWORD).exitsWith(2).err())
                .contains("--password");
        assertThat(run("user add alice").input(PASSWORD).exitsWith(2).err())
                .contains("--password-file", "DETENT_PASSWORD");
        assertThat(withPassword("", "user add alice").exitsWith(2).err()).contains("one line of text");
        assertThat(folder.resolve("data")).doesNotExist();
    }

    @Test
    void noObjectPrintsASecret() {
        List<Object> holders = List.of(
                new Request.Hello(Frame.VERSION, 1, 1, null, new Login("alice", PASSWORD)),
                new Request.Admin(1, PASSWORD, List.of()),
                new RunningEngine("detent://127.0.0.1:1", PASSWORD, ""));

        assertThat(holders.toString()).contains("alice").doesNotContain(PASSWORD);
    }

    private EngineProcess start(String... options) throws IOException {
        EngineProcess engine = EngineProcess.startWith(FULL_SPEED, folder, options);
        runs.add(engine.run());
        secrets.add(token());
        return engine;
    }

    private String token() throws IOException {
        return RunningEngine.read(folder.resolve("data")).token();
    }

    private static Connection logIn(EngineProcess engine, String user, String password) throws JMSException {
        return new DetentConnectionFactory(engine.url() + "?connect.timeout=90s").createConnection(user, password);
    }

    private static String refusal(EngineProcess engine, String user, String password) {
        return assertThatExceptionOfType(JMSSecurityException.class)
                .isThrownBy(() -> logIn(engine, user, password))
                .withMessageNotContaining(password)
                .actual()
                .getMessage();
    }

    private Run run(String words, String... more) throws IOException {
        String[] args =
                Stream.concat(Stream.of(words.split(" ")), Stream.of(more)).toArray(String[]::new);
        return watched(Run.launcher(folder, args));
    }

    private Run withPassword(String password, String words) throws IOException {
        ProcessBuilder command = Run.launcher(folder, words.split(" "));
        command.environment().put("DETENT_PASSWORD", password);
        return watched(command);
    }

    private Run watched(ProcessBuilder command) throws IOException {
        Run run = new Run(command, folder);
        runs.add(run);
        return run;
    }
}
