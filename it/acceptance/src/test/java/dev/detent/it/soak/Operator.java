package dev.detent.it.soak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Run;
import dev.detent.it.soak.Load.Job;
import dev.detent.jms.AdminClient;
import dev.detent.server.RunningEngine;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Administers and watches the engine while it works, and reads its books at the end. */
final class Operator implements AutoCloseable {
    static final int FAILURES = 2;

    private static final List<String> PAGES = List.of(
            "/metrics",
            "/health",
            "/api/v1/queues?sort=-CURDEPTH",
            "/api/v1/connections",
            "/api/v1/subscriptions",
            "/api/v1/findings",
            "/api/v1/messages?queue=lasting",
            "/api/v1/audit");

    private final RunningEngine engine;
    private final AdminClient admin;

    Operator(RunningEngine engine) throws JMSException {
        this.engine = engine;
        admin = new AdminClient(engine.url(), engine.token());
        define(Subject.QUEUE, "lasting", Map.of());
        define(
                Subject.QUEUE,
                Traffic.POISON.getQueueName(),
                Map.of("BOTHRESH", "" + FAILURES, "BOQNAME", Traffic.DEAD.getQueueName()));
        define(Subject.QUEUE, Traffic.PERISHABLE.getQueueName(), Map.of("EXPQNAME", Traffic.EXPIRED.getQueueName()));
        define(Subject.TOPIC, "HISTORY", Map.of("TOPICSTR", Traffic.RETAINED, "RETSIZE", "50000"));
    }

    List<Job> jobs() {
        return List.of(new Job("administration", 300, this::administer), new Job("HTTP", 1000, this::watch));
    }

    void checkThatNothingIsLeft() throws JMSException {
        admin.execute(new AdminCommand(Verb.DELETE, Subject.TOPIC, "HISTORY", Map.of()));
        await().atMost(Run.PATIENCE.dividedBy(2)).untilAsserted(() -> {
            assertThat(display(Subject.ENGINE).get(0))
                    .containsAllEntriesOf(Map.of("MESSAGES", "0", "SUBSCRIPTIONS", "0", "CONNECTIONS", "1"));
            // The engine remembers these for a while, to tell a transaction manager that asks.
            assertThat(display(Subject.BRANCH))
                    .allMatch(branch -> branch.get("STATE").equals("ROLLED_BACK"));
            assertThat(display(Subject.USAGE).get(0)).containsEntry("LIVEBYTES", "0");
            assertThat(display(Subject.QUEUE_STATUS)).allSatisfy(queue -> {
                assertThat(queue).containsEntry("TEMPORARY", "NO").containsEntry("UNCOM", "0");
                assertThat(sum(queue, "ACKNOWLEDGED", "EXPIRED", "DEADLETTERED"))
                        .as("what left %s", queue)
                        .isEqualTo(sum(queue, "ENQUEUED"));
            });
        });
    }

    @Override
    public void close() {
        admin.close();
    }

    private void administer(int round) throws Exception {
        String first = "first" + round;
        String second = "second" + round;
        define(Subject.QUEUE, first, Map.of("MAXDEPTH", "1"));
        http("/api/v1/mqsc", "{\"command\":\"DEFINE QLOCAL('" + second + "')\"}", 200);
        String message = "{\"queue\":\"" + first + "\",\"text\":\"by hand\"}";
        http("/api/v1/messages", message, 200);
        http("/api/v1/messages", message, 429);
        assertThat(admin.execute(new AdminCommand(Verb.MOVE, Subject.QUEUE, first, Map.of("TOQLOCAL", second)))
                        .get(0))
                .containsEntry("MOVED", "1");
        admin.execute(new AdminCommand(Verb.DELETE, Subject.QUEUE, first, Map.of()));
        admin.execute(new AdminCommand(Verb.DELETE, Subject.QUEUE, second, Map.of("PURGE", "YES")));
    }

    private void watch(int round) throws IOException {
        for (String page : PAGES) {
            http(page, null, 200);
        }
        http("/api/v1/messages?queue=missing" + round, null, 404);
    }

    private void http(String path, String json, int status) throws IOException {
        var call =
                (HttpURLConnection) URI.create(engine.httpUrl() + path).toURL().openConnection();
        call.setReadTimeout((int) Run.PATIENCE.toMillis());
        call.setRequestProperty("Authorization", "Bearer " + engine.token());
        if (json != null) {
            call.setRequestProperty("Content-Type", "application/json");
            call.setDoOutput(true);
            call.getOutputStream().write(json.getBytes(UTF_8));
        }
        try (InputStream body = call.getResponseCode() < 400 ? call.getInputStream() : call.getErrorStream()) {
            String text = new String(body.readAllBytes(), UTF_8);
            assertThat(call.getResponseCode()).as("%s: %s", path, text).isEqualTo(status);
        }
    }

    private void define(Subject subject, String name, Map<String, String> attributes) throws JMSException {
        admin.execute(new AdminCommand(Verb.DEFINE, subject, name, attributes));
    }

    private List<Map<String, String>> display(Subject subject) throws JMSException {
        return admin.execute(AdminCommand.display(subject, "*"));
    }

    private static long sum(Map<String, String> row, String... keys) {
        return Stream.of(keys).map(row::get).mapToLong(Long::parseLong).sum();
    }
}
