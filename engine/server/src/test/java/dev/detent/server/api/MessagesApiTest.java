package dev.detent.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.TemporaryQueue;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MessagesApiTest {
    private static final long PATIENCE_MILLIS = 30_000;
    private static final int DEEP = 10_000;

    private static Site site;

    @BeforeAll
    static void start(@TempDir Path data) throws IOException {
        site = new Site(data);
    }

    @AfterAll
    static void stop() {
        site.close();
    }

    @AfterEach
    void stopTheClock() {
        site.tick = Duration.ZERO;
    }

    @Test
    void aSentMessageReachesAConsumerAsItWasGiven() throws Exception {
        String id = site.post("messages", """
                {'queue':'sent','text':'grüß','priority':7,'persistent':false,'correlationId':'c1','type':'order',
                 'replyTo':{'queue':'back'},'properties':{'big':{'long':'9007199254740993'},'rush':true}}""").ok().text("id");

        assertThat(site.get("message", "queue", "sent", "id", id).object(""))
                .containsAllEntriesOf(Map.of("text", "grüß", "size", 6, "kind", "text", "persistent", false));
        assertThat(site.get("messages", "queue", "sent").object("messages.0"))
                .containsEntry("size", 6)
                .doesNotContainKey("text");
        try (JMSContext context = site.factory().createContext()) {
            Message got = context.createConsumer(context.createQueue("sent")).receive(PATIENCE_MILLIS);
            assertThat(List.of(
                            got.getJMSMessageID(),
                            got.getBody(String.class),
                            got.getJMSPriority(),
                            got.getJMSCorrelationID(),
                            got.getJMSType(),
                            got.getJMSReplyTo(),
                            got.getObjectProperty("big"),
                            got.getObjectProperty("rush")))
                    .isEqualTo(List.of(
                            id, "grüß", 7, "c1", "order", context.createQueue("back"), 9007199254740993L, true));
        }
    }

    @Test
    void showsEachKindOfBody() {
        Map.of("bytes", "AAH/", "object", "rO0=", "map", Map.of("a", Map.of("int", 1)), "stream", List.of("a", true))
                .forEach((kind, body) -> {
                    String id = site.post("messages", Map.of("queue", "kinds", kind, body))
                            .text("id");
                    assertThat(site.get("message", "queue", "kinds", "id", id).object(""))
                            .containsEntry("kind", kind)
                            .containsEntry(kind, body);
                });
    }

    @Test
    void aQueuesRulesApplyToASend() {
        site.command("DEFINE", "QUEUE", "shut", Map.of("PUT", "DISABLED")).ok();

        site.post("messages", "{'queue':'shut'}").failed(409, "INHIBITED");
        site.post("messages", Map.of("queue", "shut", "text", "x".repeat(1 << 20)))
                .failed(413, "TOO_LARGE");
    }

    @Test
    void browsingCreatesNoQueue() {
        site.get("messages", "queue", "misspelt").failed(404, "INVALID_DESTINATION");

        assertThat(site.get("queues", "name", "misspelt").at("total")).isEqualTo(0);
    }

    @Test
    void aCursorFromNowhereHarmsNothing() {
        String id = site.put("lone", "x");
        for (long cursor : new long[] {10L << 59, 15L << 59, Long.MAX_VALUE - 1, Long.MAX_VALUE}) {
            assertThat(site.get("messages", "queue", "lone", "id", id, "cursor", cursor)
                            .each("messages", "id"))
                    .isEmpty();
            assertThat(site.post(
                                    "messages/delete",
                                    Map.of("queue", "lone", "all", true, "cursor", cursor + " " + cursor))
                            .at("done"))
                    .isEqualTo(0);
        }
    }

    @Test
    void manySendsAreNotTakenForAClientThatConnectsForEach() {
        for (int i = 0; i < 110; i++) {
            site.post("messages", "{'queue':'often','persistent':false}").ok();
        }

        assertThat(site.get("findings").each("findings", "kind")).doesNotContain("CONNECT_PER_MESSAGE");
    }

    @Test
    void pagesMissAndRepeatNothing() {
        fill("paged", 700);
        List<Object> seen = new ArrayList<>();
        for (String cursor = "0"; cursor != null; ) {
            Answer page = site.get("messages", "queue", "paged", "limit", 300, "cursor", cursor);
            assertThat(page.each("messages", "id")).hasSize(Math.min(300, 700 - seen.size()));
            seen.addAll(page.each("messages", "id"));
            cursor = page.text("cursor");
        }

        assertThat(seen).hasSize(700).doesNotHaveDuplicates();
    }

    @Test
    void aSearchOfADeepQueueGoesOnFromItsCursor() {
        fill("deep", DEEP);
        String id = site.put("deep", "the nüdel");
        assertThat(site.get("messages", "queue", "deep", "id", id).each("messages", "id"))
                .containsExactly(id);
        assertThat(site.get("messages", "queue", "deep", "selector", "n > 9997", "text", "9999")
                        .each("messages", "properties"))
                .hasSize(1);
        site.get("messages", "queue", "deep", "selector", "n >").failed(400, "INVALID_SELECTOR");

        site.tick = Duration.ofSeconds(1);
        Answer part = site.get("messages", "queue", "deep", "text", "nüdel");
        assertThat(part.each("messages", "id")).isEmpty();
        site.tick = Duration.ZERO;
        Answer rest = site.get("messages", "queue", "deep", "text", "nüdel", "cursor", part.text("cursor"));

        assertThat(rest.each("messages", "id")).containsExactly(id);
        assertThat(rest.at("cursor")).isNull();
    }

    @Test
    void aLargeTextIsCutAtACharacterAndDownloadedAndSearchedWhole() {
        StringBuilder text = new StringBuilder("<script>€");
        for (int i = 0; text.length() < 1_500_000; i++) {
            text.append("€".repeat(20)).append(i);
        }
        try (JMSContext context = site.factory().createContext()) {
            context.createProducer().send(context.createQueue("large"), text + "the end");
        }
        byte[] whole = (text + "the end").getBytes(UTF_8);
        String id = site.get("messages", "queue", "large", "text", "the end").text("messages.0.id");

        Answer shown = site.get("message", "queue", "large", "id", id);
        assertThat(shown.object("")).containsEntry("cut", true).containsEntry("size", whole.length);
        assertThat(text.toString()).startsWith(shown.text("text"));
        assertThat(shown.text("text").getBytes(UTF_8).length).isBetween(256 * 1024 - 2, 256 * 1024);

        Answer download = site.get("message/body", "queue", "large", "id", id).ok();
        assertThat(download.response().body()).isEqualTo(whole);
        assertThat(download.header("Content-Type")).isEqualTo("application/octet-stream");
        assertThat(download.header("Content-Disposition")).startsWith("attachment");
        assertThat(download.header("Content-Security-Policy")).startsWith("sandbox");
    }

    @Test
    void aSearchAmongLargeMessagesAnswersInTime() {
        try (JMSContext context = site.factory().createContext()) {
            for (int i = 0; i < 3; i++) {
                context.createProducer().send(context.createQueue("bulky"), "x".repeat(1_100_000));
            }
        }
        site.tick = Duration.ofSeconds(2);

        Answer part = site.get("messages", "queue", "bulky", "text", "x");
        assertThat(part.each("messages", "id")).hasSize(1);
        assertThat(part.at("cursor")).isNotNull();
    }

    @Test
    void nobodyReadsAnotherConnectionsTemporaryQueue() throws Exception {
        try (JMSContext context = site.factory().createContext()) {
            TemporaryQueue queue = context.createTemporaryQueue();
            context.createProducer().send(queue, "private");

            Answer search = site.get("messages", "queue", queue.getQueueName(), "text", "private");
            assertThat(search.response().statusCode()).as(search::toString).isBetween(400, 409);
        }
    }

    @Test
    void movesAndDeletesChosenMessages() {
        fill("from", 10);
        site.put(site.define("to"), "there already");
        List<Object> ids = site.get("messages", "queue", "from").each("messages", "id");

        assertThat(site.post("messages/move", Map.of("queue", "from", "to", "to", "ids", ids.subList(0, 2)))
                        .at("done"))
                .isEqualTo(2);
        assertThat(site.post("messages/delete", Map.of("queue", "from", "ids", ids.subList(1, 4)))
                        .at("done"))
                .isEqualTo(2);
        assertThat(site.post("messages/delete", "{'queue':'from','selector':'n >= 7'}")
                        .at("done"))
                .isEqualTo(3);

        assertThat(site.get("messages", "queue", "from").each("messages", "id")).isEqualTo(ids.subList(4, 7));
        assertThat(site.get("messages", "queue", "to").each("messages", "id")).endsWith(ids.get(0), ids.get(1));
        assertThat(site.get("queues", "name", "from").object("rows.0"))
                .containsAllEntriesOf(Map.of("MOVED", 2, "CLEARED", 5));
        site.get("message", "queue", "from", "id", ids.get(2)).failed(404, "NOT_FOUND");
    }

    @Test
    void aMoveThatIsRefusedHalfwaySaysWhatItDid() {
        fill("many", 5);
        site.command("DEFINE", "QUEUE", "small", Map.of("MAXDEPTH", 2)).ok();

        assertThat(site.post("messages/move", "{'queue':'many','to':'small','all':true}")
                        .failed(429, "LIMIT")
                        .at("done"))
                .isEqualTo(2);
    }

    @Test
    void aPurgeGoesOnFromItsCursorAndLeavesLaterMessages() {
        fill("purged", DEEP);
        Map<String, Object> request = new HashMap<>(Map.of("queue", "purged", "all", true));
        site.tick = Duration.ofSeconds(2);
        Answer first = site.post("messages/delete", request).ok();
        site.tick = Duration.ZERO;
        String later = site.put("purged", "later");

        request.put("cursor", "nonsense");
        site.post("messages/delete", request).failed(400, "INVALID_REQUEST");
        request.put("cursor", first.text("cursor"));
        Answer second = site.post("messages/delete", request).ok();

        assertThat((int) first.at("done") + (int) second.at("done")).isEqualTo(DEEP);
        assertThat(site.get("messages", "queue", "purged").each("messages", "id"))
                .containsExactly(later);
    }

    @Test
    void aHeldMessageIsExplainedAndSkippedAndItsDeadLetterRedriven() {
        site.command("DEFINE", "QUEUE", "work", Map.of("BOTHRESH", 1, "BOQNAME", site.define("failed")))
                .ok();
        String id = site.put("work", "poison");
        try (JMSContext context = site.factory().createContext(JMSContext.SESSION_TRANSACTED)) {
            JMSConsumer consumer = context.createConsumer(context.createQueue("work"));
            assertThat(consumer.receive(PATIENCE_MILLIS)).isNotNull();

            Answer explanation = site.get("message/explanation", "queue", "work", "id", id);
            assertThat(explanation.at("found")).isEqualTo(true);
            assertThat(explanation.text("lines.0")).contains("connection");
            assertThat(site.post("messages/delete", "{'queue':'work','all':true}")
                            .object(""))
                    .containsAllEntriesOf(Map.of("done", 0, "skipped", 1));
            consumer.close();
            context.rollback();
        }
        await().atMost(Duration.ofMillis(PATIENCE_MILLIS))
                .until(() -> site.get("messages", "queue", "failed").each("messages", "id"), List.of(id)::equals);

        assertThat(site.post("messages/redrive", "{'queue':'failed','all':true}")
                        .at("done"))
                .isEqualTo(1);
        assertThat(site.get("message", "queue", "work", "id", id).at("text")).isEqualTo("poison");
    }

    @Test
    void aDeletionOutlastsARestart(@TempDir Path data) throws IOException {
        String kept;
        try (Site first = new Site(data)) {
            kept = first.put("q", "kept");
            first.post("messages/delete", Map.of("queue", "q", "ids", List.of(first.put("q", "deleted"))))
                    .ok();
        }
        try (Site second = new Site(data)) {
            assertThat(second.post("messages/delete", "{'queue':'q','selector':'JMSPriority = 9'}")
                            .at("done"))
                    .isEqualTo(0);
            assertThat(second.get("messages", "queue", "q").each("messages", "id"))
                    .containsExactly(kept);
        }
    }

    private static void fill(String queue, int count) {
        try (JMSContext context = site.factory().createContext(JMSContext.SESSION_TRANSACTED)) {
            for (int n = 0; n < count; n++) {
                context.createProducer().setProperty("n", n).send(context.createQueue(queue), "body " + n);
            }
            context.commit();
        }
    }
}
