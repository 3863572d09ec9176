package dev.detent.it.clock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import dev.detent.jms.AdminClient;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.server.RunningEngine;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Steps the wall clocks of real processes. It needs libfaketime and a C compiler. */
@Tag("system")
class ClockStepTest {
    private static final Duration TEN_YEARS = Duration.ofDays(3650);
    private static final long HOUR_MILLIS = 3_600_000;

    @TempDir
    Path folder;

    private FakeClock clock;
    private EngineProcess engine;

    @BeforeEach
    void setClock() throws IOException {
        clock = new FakeClock(folder.resolve("engine-clock"));
        clock.setOffset(Duration.ZERO);
        Files.writeString(folder.resolve("boot-id"), "first");
    }

    @AfterEach
    void stopEngine() throws IOException {
        if (engine != null) {
            engine.close();
            FakeClock.tidyAfter(engine.run());
            engine = null;
        }
    }

    @Test
    void everyWaitKeepsItsLengthForAClientThatIsAnHourOff() throws Exception {
        FakeClock clientClock = new FakeClock(folder.resolve("client-clock"));
        clientClock.setOffset(Duration.ofHours(-1));
        startEngine();

        Run client = Run.java(
                environment(clientClock),
                folder,
                Stopwatches.class,
                engine.url(),
                clock.file().toString(),
                clientClock.file().toString());
        client.endsWith(0);

        int steps = Stopwatches.STEPS.size();
        assertThat(client.out().lines()).hasSize(3 * steps).doesNotHaveDuplicates();
        assertThat(engineRow()).containsEntry("CLOCKSTEPS", String.valueOf(steps));
        assertThat(engine.run().err().lines())
                .filteredOn(line -> line.contains("The wall clock was stepped"))
                .extracting(line -> line.contains("stepped forward"))
                .containsExactly(true, false, true, false, true, false);
    }

    @Test
    void aRestartAfterAStepRepeatsNoIdAndChangesNoLifetime() throws Exception {
        startEngine();
        List<String> ids = new ArrayList<>();
        for (Duration step : List.of(TEN_YEARS, TEN_YEARS.negated())) {
            ids.add(send("lives", HOUR_MILLIS));
            ids.add(send("dies", 1000));
            clock.step(step);

            startEngine();

            await().atMost(Run.PATIENCE)
                    .untilAsserted(() -> assertThat(engineRow()).containsEntry("MESSAGES", "1"));
            assertThat(engineRow()).containsEntry("SETASIDE", "0");
            assertThat(receiveAll()).containsExactly("lives");
        }
        assertThat(ids).doesNotHaveDuplicates();
    }

    @Test
    void aRebootTenYearsAheadLosesNothing() throws Exception {
        startEngine();
        send("first", HOUR_MILLIS);
        rebootTenYearsAhead("second");

        assertThat(Run.detent(folder, "status").exitsWith(0).out())
                .contains("Messages are set aside: 1", "`detent reinstate --data ");
        assertThat(Run.detent(folder, "reinstate").exitsWith(0).out()).contains("Messages reinstated: 1");
        assertThat(receiveAll()).containsExactly("first");

        send("second", HOUR_MILLIS);
        rebootTenYearsAhead("third");
        clock.step(TEN_YEARS.negated());

        assertThat(receiveAll()).containsExactly("second");
        assertThat(Run.detent(folder, "status").exitsWith(0).out())
                .containsPattern("CLOCKSTEPS +1\n")
                .contains("clock has been stepped")
                .doesNotContain("set aside");
    }

    /** In London each line's rows are at 01:55, then at 01:00:02 and 01:00:51. */
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "daylight saving ends, 2027-10-31T00:55:00Z, 2027-10-31T01:00:02Z, 2027-10-31T01:00:51Z",
        "the clock is stepped, 2027-01-31T01:55:00Z, 2027-01-31T01:00:02Z, 2027-01-31T01:00:51Z"
    })
    void aSyncByTimeFetchesAllThreeRows(String change, String first, String second, String third) throws Exception {
        clock.setOffset(Duration.between(Instant.now(), Instant.parse(first)).minusHours(2));
        startEngine();
        administer(new AdminCommand(Verb.DEFINE, Subject.TOPIC, "ROWS", Map.of("TOPICSTR", "rows", "RETAGE", "3600")));

        Run tool = Run.java(
                environment(clock),
                folder,
                Replicator.class,
                engine.url(),
                clock.file().toString(),
                first,
                second,
                third);
        tool.endsWith(0);

        assertThat(tool.out().lines())
                .as("the syncs when %s", change)
                .satisfiesExactly(
                        sync -> assertThat(sync).startsWith("01:5").endsWith("row 1]"),
                        sync -> assertThat(sync).startsWith("01:0").endsWith("row 2]"),
                        sync -> assertThat(sync).startsWith("01:0").endsWith("row 3]"));
    }

    private void rebootTenYearsAhead(String bootId) throws Exception {
        stopEngine();
        Files.writeString(folder.resolve("boot-id"), bootId);
        clock.step(TEN_YEARS);
        startEngine();
        assertThat(receiveAll()).isEmpty();
    }

    /** Kills the one before. */
    private void startEngine() throws Exception {
        stopEngine();
        engine = EngineProcess.startIn(environment(clock), folder);
    }

    private Map<String, String> environment(FakeClock shown) throws Exception {
        Map<String, String> environment = new HashMap<>(shown.environment(folder.resolve("boot-id")));
        environment.put("FAKETIME_NO_CACHE", "1");
        environment.put("TZ", "Europe/London");
        return environment;
    }

    private String send(String text, long lifetime) throws JMSException {
        try (JMSContext context = new DetentConnectionFactory(engine.url()).createContext()) {
            Message message = context.createTextMessage(text);
            context.createProducer().setTimeToLive(lifetime).send(context.createQueue("orders"), message);
            return message.getJMSMessageID();
        }
    }

    private List<String> receiveAll() {
        List<String> texts = new ArrayList<>();
        try (JMSContext context = new DetentConnectionFactory(engine.url()).createContext()) {
            JMSConsumer consumer = context.createConsumer(context.createQueue("orders"));
            for (String text; (text = consumer.receiveBodyNoWait(String.class)) != null; ) {
                texts.add(text);
            }
        }
        return texts;
    }

    private Map<String, String> engineRow() throws IOException, JMSException {
        return administer(AdminCommand.display(Subject.ENGINE, "")).get(0);
    }

    private List<Map<String, String>> administer(AdminCommand command) throws IOException, JMSException {
        try (AdminClient admin = new AdminClient(
                engine.url(), RunningEngine.read(folder.resolve("data")).token())) {
            return admin.execute(command);
        }
    }
}
