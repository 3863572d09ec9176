package dev.detent.it.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.condition.OS.LINUX;

import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import jakarta.jms.Connection;
import jakarta.jms.MapMessage;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.StreamMessage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.io.TempDir;

/** The commands that talk to a running engine. Each test has its own destination. */
class MessagingCommandsTest {
    @TempDir
    static Path folder;

    private static EngineProcess engine;

    @BeforeAll
    static void start() throws IOException {
        engine = EngineProcess.start(folder, "--set", "name=shop", "--set", "limits.message-size=64KiB");
    }

    @AfterAll
    static void stop() {
        engine.close();
    }

    @Test
    void browsesAndThenReceivesWhatWasSent() throws Exception {
        assertThat(run("send -q plain one", "@two").exitsWith(0).out()).isEqualTo("Sent 2 messages.\n");
        Run.detent(folder, "send", "--data", "data", "--queue", "plain")
                .input("three\r\nfour")
                .exitsWith(0);

        assertThat(run("browse -q plain -n 3").exitsWith(0).out()).isEqualTo("one\n@two\nthree\n");
        assertThat(run("receive -q plain").exitsWith(0).out()).isEqualTo("one\n");
        Run tooMany = run("receive -q plain --count 4 --timeout 0").exitsWith(5);
        assertThat(tooMany.out()).isEqualTo("@two\nthree\nfour\n");
        assertThat(tooMany.err()).contains("Received 3 of 4");
    }

    @Test
    void selectsByTypedPropertiesAndShowsHeaders() throws Exception {
        run("send -q selected -p amount:int=5 small").exitsWith(0);
        run("send -q selected -n 2 -p amount:int=500 -p note=a=b --priority 7 --ttl 1h --correlation-id c7 large")
                .exitsWith(0);

        assertThat(run("receive -q selected --all --timeout 0 --headers --selector", "amount > 100")
                        .exitsWith(0)
                        .out()
                        .lines())
                .contains("# amount: 500", "# note: a=b", "# JMSPriority: 7", "# JMSCorrelationID: c7")
                .anyMatch(line -> line.startsWith("# JMSExpiration: "))
                .filteredOn(line -> !line.startsWith("# "))
                .containsExactly("large", "large");
        assertThat(run("browse -q selected --selector", "amount >").exitsWith(2).err())
                .containsIgnoringCase("selector");
    }

    @Test
    void keepsTextAsTextInAnyLocale() throws Exception {
        ProcessBuilder send = Run.launcher(folder);
        send.environment().put("LC_ALL", "C");
        // The shell makes the bytes, because this JVM's own locale may not be able to.
        String script = "\"$0\" send --url \"$1\" -q text \"$(printf 'caf\\303\\251 \\033[2J\\n\\\\n')\"";
        new Run(send.command("bash", "-c", script, Run.LAUNCHER.toString(), engine.url()), folder).exitsWith(0);

        assertThat(run("receive -q text").exitsWith(0).out()).isEqualTo("café \\u001b[2J\\n\\\\n\n");
    }

    @Test
    void carriesAFileByteForByte() throws Exception {
        byte[] content = {0, '\n', (byte) 0xff, 27};
        Files.write(folder.resolve("blob"), content);
        assertThat(run("send -q blobs --file blob").exitsWith(1).err()).contains("--bytes");
        run("send -q blobs --file - --bytes").input(content).exitsWith(0);

        assertThat(run("browse -q blobs").exitsWith(0).out()).isEqualTo("0x000aff1b\n");
        assertThat(run("receive -q blobs --raw").exitsWith(0).outBytes()).isEqualTo(content);
    }

    @Test
    void printsOtherBodiesButLeavesAnObjectInPlace() throws Exception {
        try (Connection connection = engine.connect()) {
            Session session = connection.createSession();
            MessageProducer producer = session.createProducer(session.createQueue("kinds"));
            MapMessage map = session.createMapMessage();
            map.setInt("b", 2);
            map.setString("a", "x");
            producer.send(map);
            StreamMessage stream = session.createStreamMessage();
            stream.writeBoolean(true);
            stream.writeBytes(new byte[] {1});
            producer.send(stream);
            producer.send(session.createObjectMessage(7));
        }

        assertThat(run("receive -q kinds -n 3").exitsWith(1).out()).isEqualTo("{a=x, b=2}\n[true, 0x01]\n");
        assertThat(run("browse -q kinds").exitsWith(0).out()).isEqualTo("(a serialised Java object)\n");
    }

    @Test
    @EnabledOnOs(LINUX)
    void keepsAMessageThatCouldNotBeWritten() throws Exception {
        run("send -q unwritten precious").exitsWith(0);
        ProcessBuilder receive = launcher("receive -q unwritten").redirectOutput(new File("/dev/full"));

        assertThat(new Run(receive, folder).exitsWith(1).err()).contains("Cannot write to standard output");
        assertThat(run("receive -q unwritten --headers").exitsWith(0).out())
                .contains("# JMSRedelivered: true")
                .endsWith("\nprecious\n");
    }

    @Test
    void saysHowFarASendGotBeforeItWasRefused() throws Exception {
        Run send = run("send -q limited --non-persistent small", "x".repeat(70_000));

        assertThat(send.exitsWith(1).err()).contains("limits.message-size", "Sent 1 message before that");
    }

    @Test
    void sendsEveryLineUpToOneThatAQueueRefuses() throws Exception {
        Run.detent(folder, "mqsc", "--data", "data")
                .input("DEFINE QLOCAL('short') MAXDEPTH(300)")
                .exitsWith(0);

        assertThat(run("send -q short").input(numbers(600)).exitsWith(1).err())
                .contains("MAXDEPTH", "Sent 300 messages before that");
        assertThat(run("browse -q short").exitsWith(0).out()).isEqualTo(numbers(300));
    }

    @Test
    void sendsEveryLineUpToOneThatIsNotText() throws Exception {
        Run send = run("send -q mixed").input(new byte[] {'a', '\n', 'b', '\n', (byte) 0xff, '\n', 'c', '\n'});

        assertThat(send.exitsWith(1).err()).contains("--bytes", "Sent 2 messages before that");
        assertThat(run("browse -q mixed").exitsWith(0).out()).isEqualTo("a\nb\n");
    }

    @Test
    void sendsALineWithoutWaitingForTheNext() throws Exception {
        try (Run send = run("send -q typed")) {
            for (char key : "one\ntw".toCharArray()) {
                send.type(key);
            }

            assertThat(run("receive -q typed --timeout 60s").exitsWith(0).out()).isEqualTo("one\n");
            assertThat(send.input("o\n").exitsWith(0).out()).isEqualTo("Sent 2 messages.\n");
        }
    }

    @Test
    void saysHowFarASendGotBeforeItRanOutOfMemory() throws Exception {
        Path lines = Files.writeString(folder.resolve("greedy.txt"), "a\n" + "x".repeat(60 << 20));
        ProcessBuilder send =
                Run.launcher(folder, "send", "--data", "data", "-q", "greedy").redirectInput(lines.toFile());

        assertThat(new Run(Run.withJavaOption("-Xmx48m", send), folder)
                        .exitsWith(1)
                        .err())
                .contains("out of memory", "Sent 1 message before that");
        assertThat(run("browse -q greedy").exitsWith(0).out()).isEqualTo("a\n");
    }

    @Test
    void saysHowFarASendGotBeforeASignal() throws Exception {
        try (Run send = run("send -q endless -n 1000000000 x")) {
            run("receive -q endless --timeout 60s").exitsWith(0);
            String report = send.terminate().exitsWith(1).err();
            long left = run("browse -q endless").exitsWith(0).out().lines().count();

            assertThat(report).containsPattern("interrupted\\. Sent " + (1 + left) + " messages? before that\\.\\R");
        }
    }

    @Test
    void aSignalEndsASendThatWaitsForInput() throws Exception {
        try (Run send = run("send -q waiting")) {
            send.type('a');
            send.type('\n');
            run("receive -q waiting --timeout 60s").exitsWith(0);
            ProcessHandle.of(send.pid()).orElseThrow().destroy(); // Unlike a Process, it leaves the input open.

            assertThat(send.exitsWith(1).err()).contains("interrupted. Sent 1 message before that");
        }
    }

    @Test
    void followsADurableSubscription() throws Exception {
        String subscriber = "receive --topic news --subscription daily --client-id reader";
        run(subscriber + " --timeout 0").exitsWith(5);
        run("send --topic news early").exitsWith(0);

        try (Run follower = run(subscriber + " --follow")) {
            run("send --topic news late").exitsWith(0);
            await().atMost(Run.PATIENCE)
                    .untilAsserted(() -> assertThat(follower.out()).isEqualTo("early\nlate\n"));
        }
        assertThat(Run.detent(folder, "status").exitsWith(0).out()).containsPattern("\ndaily +reader +news ");
    }

    @Test
    void showsStatus() throws Exception {
        run("send -q counted -n 3 x").exitsWith(0);

        assertThat(Run.detent(folder, "status", "--data", "data").exitsWith(0).out())
                .contains(engine.url())
                .containsPattern("\nNAME +shop\n")
                .containsPattern("\nQUEUE +CURDEPTH ")
                .containsPattern("\ncounted +3 ");
    }

    private static String numbers(int count) {
        return IntStream.range(0, count).mapToObj(number -> number + "\n").collect(Collectors.joining());
    }

    private static Run run(String words, String... more) throws IOException {
        return new Run(launcher(words, more), folder);
    }

    private static ProcessBuilder launcher(String words, String... more) {
        String[] args = Stream.of(words.split(" "), more, new String[] {"--url", engine.url()})
                .flatMap(Arrays::stream)
                .toArray(String[]::new);
        return Run.launcher(folder, args);
    }
}
