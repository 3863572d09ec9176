package dev.detent.server.api;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.jms.Connection;
import jakarta.jms.Session;
import jakarta.jms.XAJMSContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdministrationApiTest {
    private static Site site;

    @BeforeAll
    static void start(@TempDir Path data) throws IOException {
        site = new Site(data, Map.of("link.password", "not to be shown"));
    }

    @AfterAll
    static void stop() {
        site.close();
    }

    @Test
    void theDocsHaveEveryRouteAndNoOther() throws IOException {
        assertThat(Pattern.compile("(?m)^\\| `([A-Z]+ /api/[^`]*)` \\|")
                        .matcher(Files.readString(Path.of("../../docs/http-api.md")))
                        .results()
                        .map(row -> row.group(1))
                        .collect(toSet()))
                .containsExactlyInAnyOrderElementsOf(site.routes.list());
    }

    @Test
    void everyListingAnswers() {
        Listings.SUBJECTS
                .keySet()
                .forEach(path -> assertThat(site.get(path).ok().object("")).containsOnlyKeys("total", "at", "rows"));
    }

    @Test
    void showsTheEngineWithNumbersAsNumbers() {
        Answer answer = site.get("engine").ok();

        assertThat(answer.at("condition")).isEqualTo("READY");
        assertThat(answer.at("engine.UPTIME")).isInstanceOf(Number.class);
        assertThat(answer.at("engine.HELD")).isEqualTo("NO");
    }

    @ParameterizedTest
    @ValueSource(strings = {"42", "..", "a/../b", "100%25 +&=;#?", "<img src=x>\"'\\", "größe-日本-\uD83D\uDE00"})
    void anyNameWorks(String name) {
        String id = site.put(site.define(name), "x");

        assertThat(site.get("queues", "name", name).each("rows", "QUEUE")).containsExactly(name);
        assertThat(site.get("message", "queue", name, "id", id).at("destination.queue"))
                .isEqualTo(name);
        assertThat(site.post("messages/delete", Map.of("queue", name, "all", true))
                        .at("done"))
                .isEqualTo(1);
        site.command("DELETE", "QUEUE", name, Map.of()).ok();
    }

    @Test
    void definesAltersAndDeletes() {
        site.command("DEFINE", "QUEUE", "life", Map.of("BOTHRESH", 3, "SHARE", false))
                .ok();
        site.command("DEFINE", "QUEUE", "life", Map.of()).failed(409, "EXISTS");
        site.command("ALTER", "QUEUE", "life", Map.of("MAXDEPTH", "7")).ok();
        site.command("ALTER", "QUEUE", "life", Map.of("MAXDEPTH", -1)).failed(400, "INVALID_REQUEST");

        assertThat(site.get("queue-definitions", "name", "life").object("rows.0"))
                .containsAllEntriesOf(Map.of("BOTHRESH", 3, "SHARE", "NO", "MAXDEPTH", 7, "MAXMSGL", "NOLIMIT"));
        assertThat(site.get("queues", "name", "life").at("rows.0.MAXDEPTH")).isEqualTo(7);

        site.command("DELETE", "QUEUE", "life", Map.of()).ok();
        site.command("DELETE", "QUEUE", "life", Map.of()).failed(404, "INVALID_DESTINATION");
    }

    @Test
    void filtersSortsAddsUpAndPagesMoreQueuesThanOneExchangeHolds() throws IOException {
        site.defineMany("Many.", 2500);
        IntStream.range(0, 10).forEach(i -> site.put("Many.12400", "x"));
        IntStream.range(0, 9).forEach(i -> site.put("Many.10007", "x"));

        Answer deepest = site.get("queues", "filter", "mANY.", "sort", "-CURDEPTH", "limit", 3, "sum", "CURDEPTH");
        assertThat(deepest.each("rows", "QUEUE")).containsExactly("Many.12400", "Many.10007", "Many.10000");
        assertThat(deepest.at("total")).isEqualTo(2500);
        assertThat(deepest.at("sums.CURDEPTH")).isEqualTo(19);
        assertThat(site.get("queues", "name", "Many.*", "offset", 2498).each("rows", "QUEUE"))
                .containsExactly("Many.12498", "Many.12499");
        assertThat(site.get("queues", "name", "Many.*", "sort", "-QUEUE", "offset", 2001, "limit", 1)
                        .each("rows", "QUEUE"))
                .containsExactly("Many.10498");
        assertThat(site.get("queues", "name", "Many.*", "nonzero", "CURDEPTH").each("rows", "CURDEPTH"))
                .containsExactly(9, 10);
    }

    @Test
    void showsTheLatestOfTheAuditLogFirst() {
        site.send("Bearer wrong", "GET", "engine", null).failed(401, "NOT_SIGNED_IN");
        site.send(null, "POST", "session", "{'code':'wrong'}").failed(401, "NOT_SIGNED_IN");

        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            Answer audit = site.get("audit", "limit", 1000).ok();
            assertThat(audit.toString()).contains("The link is not valid").containsIgnoringCase("http");
            assertThat(audit.object("entries.0")).containsValue("sign in");
        });
        assertThat((List<?>) site.get("audit", "limit", 1).at("entries")).hasSize(1);
    }

    @Test
    void hidesEmptySystemQueuesOnRequest() {
        assertThat(site.get("queues", "name", "SYSTEM.*").each("rows", "QUEUE")).isNotEmpty();
        assertThat(site.get("queues", "name", "SYSTEM.*", "system", false).at("total"))
                .isEqualTo(0);
    }

    @Test
    void showsTopicsAndSubscriptions() {
        site.command("DEFINE", "TOPIC", "NEWS", Map.of("TOPICSTR", "news")).ok();
        site.command("DEFINE", "SUBSCRIPTION", "reader", Map.of("TOPICSTR", "news"))
                .ok();
        site.post("messages", "{'topic':'news','text':'extra'}").ok();

        assertThat(site.get("topic-definitions", "name", "NEWS").at("rows.0.TOPICSTR"))
                .isEqualTo("news");
        assertThat(site.get("topics", "name", "news").at("rows.0.SUBCOUNT")).isEqualTo(1);
        assertThat(site.get("subscriptions", "name", "reader").at("rows.0.CURDEPTH"))
                .isEqualTo(1);
    }

    @Test
    void showsAConsumerAndStopsItsConnection() throws Exception {
        try (Connection connection = site.factory().createConnection()) {
            Session session = connection.createSession();
            session.createConsumer(session.createQueue("watched"), "a = 1").receiveNoWait();
            await().atMost(Duration.ofSeconds(30))
                    .until(
                            () -> site.get("consumers", "name", "watched").each("rows", "SELECTOR"),
                            List.of("a = 1")::equals);
            String number = site.get("consumers", "name", "watched").text("rows.0.CONN");
            assertThat(site.get("connections", "name", number).at("rows.0.CONSUMERS"))
                    .isEqualTo(1);

            site.command("STOP", "CONNECTION", number, Map.of()).ok();

            assertThat(site.get("connections", "name", number).at("total")).isEqualTo(0);
        }
    }

    @Test
    void decidesAndForgetsATransactionInDoubt() throws Exception {
        Xid xid = new PlainXid(7);
        try (XAJMSContext context = site.factory().createXAContext()) {
            context.getXAResource().start(xid, XAResource.TMNOFLAGS);
            context.createProducer().send(context.createQueue("doubted"), "x");
            context.getXAResource().end(xid, XAResource.TMSUCCESS);
            context.getXAResource().prepare(xid);
        }
        String name = site.get("transactions").text("rows.0.XID");

        site.command("COMMIT", "BRANCH", name, Map.of()).ok();
        site.command("FORGET", "BRANCH", name, Map.of()).ok();

        assertThat(site.get("transactions").at("total")).isEqualTo(0);
        assertThat(site.get("queues", "name", "doubted").at("rows.0.CURDEPTH")).isEqualTo(1);
    }

    @Test
    void findsAMessageThatNoLinkWillCarryAndOperatesTheLink() {
        site.command("DEFINE", "QUEUE", "PARIS", Map.of("USAGE", "XMITQ")).ok();
        site.command("DEFINE", "REMOTE", "far", Map.of("RNAME", "in", "RQMNAME", "PARIS"))
                .ok();
        site.put("far", "x");
        site.command("DEFINE", "CHANNEL", "IN", Map.of("CHLTYPE", "RCVR")).ok();

        Answer findings = site.get("findings").ok();
        assertThat(findings.each("findings", "kind")).containsExactly("STALLED_LINK");
        assertThat(findings.text("findings.0.headline")).contains("PARIS");
        assertThat(findings.text("findings.0.remedy.0.advice")).isNotBlank();

        site.command("STOP", "CHANNEL", "IN", Map.of()).ok();
        assertThat(site.get("links").each("rows", "STATUS")).containsExactly("STOPPED");
        site.command("START", "CHANNEL", "IN", Map.of()).ok();
        assertThat(site.get("links").each("rows", "STATUS")).doesNotContain("STOPPED");
    }

    @Test
    void showsSettingsWithTheirSourcesAndNoSecret() {
        Answer setting = site.get("settings", "name", "link.password").ok();

        assertThat(setting.text("rows.0.SOURCE")).contains("the test");
        assertThat(setting.toString()).doesNotContain("not to be shown");
    }

    @Test
    void describesAttributes() {
        assertThat(site.get("attributes", "subject", "QUEUE").object("attributes.1"))
                .containsAllEntriesOf(Map.of("name", "MAXDEPTH", "kind", "NUMBER", "words", List.of("NOLIMIT")));
    }

    @Test
    void runsMqsc() {
        assertThat(site.post("mqsc", "{'command':'DEFINE QLOCAL(TYPED)'}").at("outcome"))
                .isEqualTo("DONE");
        assertThat(site.post("mqsc", "{'command':'DISPLAY QLOCAL(TYPED) CURDEPTH'}")
                        .at("lines")
                        .toString())
                .contains("CURDEPTH(0)");
        assertThat(site.post("mqsc", "{'command':'FLY'}").ok().at("outcome")).isEqualTo("SYNTAX_ERROR");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            queues?limit=1001                  | 0 to 1000
            queues?limit=ten                   | whole number
            queues?offset=-1                   | offset
            queues?sort=QUEUE&offset=20000     | 20000 rows
            queues?sort=curdepth               | in capitals
            queues?sum=QUEUE                   | No row has a number
            queues?system=perhaps              | true or false
            queues?nmae=x                      | not nmae
            queues?name=a&name=b               | twice
            attributes?subject=CHEESE          | one of
            messages                           | queue is missing
            messages?queue=a*                  | many
            messages?queue=q&id=ID:1           | 48 lower-case
            message?queue=q                    | id is missing
            """)
    void refusesABadQuery(String route, String words) {
        assertThat(site.get(route).failed(400, "INVALID_REQUEST").text("message"))
                .contains(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            commands        | ``                                            | expected an object
            commands        | []                                            | expected an object
            commands        | {'verb':                                      | cut short
            commands        | {} {}                                         | something follows
            commands        | {'verb':'DISPLAY','verb':'DELETE'}            | Duplicate
            commands        | {'verb':'EAT','subject':'QUEUE'}              | verb must be one of
            commands        | {'verb':['DISPLAY']}                          | must be a string
            commands        | {'attributes':{'A':{'B':1}}}                  | expected a string
            commands        | {'verb':'CLEAR','subject':'ENGINE'}           | does not apply
            commands?x=1    | {}                                            | not x
            messages/delete | {'queue':'q'}                                 | exactly one
            messages/delete | {'queue':'q','selektor':'a=1','all':true}     | not selektor
            messages/delete | {'queue':'q','selector':' '}                  | chooses nothing
            messages/delete | {'queue':'q','ids':[]}                        | chooses nothing
            messages/delete | {'queue':'q','all':false}                     | chooses nothing
            messages/delete | {'queue':'q','ids':['x) OR (1=1']}            | 48 lower-case
            messages        | {'text':'x'}                                  | exactly one
            messages        | {'queue':'q','topic':'t'}                     | exactly one
            messages        | {'queue':'q','priority':10}                   | 0 to 9
            messages        | {'queue':'q','id':'ID:1'}                     | no member
            messages        | {'queue':'q','text':'a','bytes':''}           | second body
            messages        | {'queue':'q','bytes':'!'}                     | base64
            messages        | {'queue':'q','properties':{'a b':'c'}}        | identifier
            messages        | {'queue':'q','properties':{'a':1}}            | with its type
            messages        | {'queue':'q','properties':{'a':{'char':'c'}}} | cannot be
            """)
    void refusesABadBody(String route, String body, String words) {
        assertThat(site.post(route, body).failed(400, "INVALID_REQUEST").text("message"))
                .contains(words);
    }

    private record PlainXid(int getFormatId) implements Xid {
        @Override
        public byte[] getGlobalTransactionId() {
            return new byte[] {1};
        }

        @Override
        public byte[] getBranchQualifier() {
            return new byte[] {2};
        }
    }
}
