package dev.detent.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Passwords;
import dev.detent.it.fixtures.Ports;
import dev.detent.jms.destination.DetentQueue;
import dev.detent.metrics.PrometheusPage;
import dev.detent.runtime.Engine;
import dev.detent.runtime.Health;
import dev.detent.server.http.HttpPort;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MonitoringTest extends OperatedServers {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final Pattern METRIC = Pattern.compile("\\b(detent|jvm|process)_\\w+");

    private int httpPort;

    @Test
    void probesAnswerWhileTheLoopIsRecovering() throws Exception {
        Network network = keep(Network.best());
        CompletableFuture<Void> recovered = new CompletableFuture<>();
        keep(() -> recovered.complete(null));
        network.loop().execute(recovered::join);
        HttpPort http = keep(HttpService.of(Settings.DEFAULTS, new CompletableFuture<Engine>(), network.httpLoop()));
        httpPort = network.listenForHttp(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), "", http::accept)
                .getPort();

        assertThat(probes()).containsExactly(200, 503, 503);
        assertThat(get("/health", "").body()).startsWith("RECOVERING");
        assertThat(get("/metrics", "").body()).contains("detent_engine_state{state=\"recovering\"} 1.0");
        assertThat(get("/api/v1/session", "Bearer any").statusCode()).isEqualTo(503);
    }

    @Test
    void probesFollowAQuiesceAndALoopThatIsStuck() throws Exception {
        Server server = serve("a");
        awaitProbes(200, 200, 200);
        mqsc(server, "SUSPEND QMGR");
        awaitProbes(200, 503, 200);
        mqsc(server, "RESUME QMGR");

        CompletableFuture<Void> freed = new CompletableFuture<>();
        keep(() -> freed.complete(null));
        server.loop().execute(freed::join);
        HttpResponse<String> stuck = get("/ready", "");
        freed.complete(null);

        assertThat(stuck.statusCode()).isEqualTo(503);
        assertThat(stuck.body()).startsWith("BUSY");
        awaitProbes(200, 200, 200);
    }

    @Test
    void aMemberWithoutAQuorumIsAliveAndTellsOnlyItsStateWithoutTheToken() throws Exception {
        Server server = lonelyMember();

        await().atMost(PATIENCE).until(() -> server.engine().health() == Health.NO_ACTIVE_MEMBER);
        assertThat(probes()).containsExactly(200, 503, 503);
        assertThat(namesIn(get("/metrics", "Bearer wrong").body()))
                .containsOnly("detent_engine_state", "detent_engine_ready");
        assertThat(get("/metrics", "Bearer " + server.access().token()).body())
                .contains("detent_group_members{role=\"absent\"} 2.0", "jvm_memory_used_bytes");
    }

    @Test
    void aScrapeShowsTrafficKeepsNamesAsTextAndForgetsWhatIsDeleted() throws Exception {
        Server server = serve("a");
        JMSContext context = client(server, JMSContext.CLIENT_ACKNOWLEDGE);
        DetentQueue hostile = new DetentQueue("a\"} 9 #\\é");
        context.createProducer().send(hostile, "1").send(hostile, "2").send(new DetentQueue("brief"), "3");
        context.createProducer().send(context.createTemporaryQueue(), "4");
        context.createConsumer(hostile).receive().acknowledge();
        String label = "{queue=\"a\\\"} 9 #\\\\é\"} ";

        assertThat(scrape(server).lines())
                .contains(
                        "detent_queue_messages" + label + "1.0",
                        "detent_queue_enqueued_total" + label + "2.0",
                        "detent_queue_acknowledged_total" + label + "1.0",
                        "detent_queue_consumers" + label + "1.0",
                        "detent_queue_messages{queue=\"brief\"} 1.0",
                        "detent_unlisted_messages{kind=\"temporary_queue\"} 1.0",
                        "detent_connections 1.0")
                .anyMatch(line -> line.matches("detent_store_syncs_total [1-9].*"));

        mqsc(server, "DELETE QLOCAL('brief') PURGE", "SUSPEND QMGR");
        assertThat(scrape(server)).doesNotContain("brief").contains("detent_findings{kind=\"quiesced_engine\"} 1.0");
    }

    @Test
    void onlyTheDeepestQueuesHaveSeriesOfTheirOwn() throws Exception {
        Server server = serve("a", "metrics.max-queues=2");
        JMSContext context = client(server, JMSContext.SESSION_TRANSACTED);
        for (int queue = 1; queue <= 5; queue++) {
            for (int i = 0; i < queue; i++) {
                context.createProducer().send(new DetentQueue("q" + queue), "x");
            }
        }
        context.commit();

        assertThat(scrape(server)
                        .lines()
                        .filter(line -> line.matches("detent_(queue_messages|unlisted_messages.kind=.queue).*")))
                .containsExactlyInAnyOrder(
                        "detent_queue_messages{queue=\"q4\"} 4.0",
                        "detent_queue_messages{queue=\"q5\"} 5.0",
                        "detent_unlisted_messages{kind=\"queue\"} 6.0");
    }

    @Test
    void withManyQueuesTheFindingsComeInALaterScrape() throws Exception {
        Server server = serve("a", "metrics.max-queues=1");
        server.engine()
                .administrator()
                .executeAll(IntStream.rangeClosed(0, 1000)
                        .mapToObj(i -> new AdminCommand(
                                AdminCommand.Verb.DEFINE, AdminCommand.Subject.QUEUE, "q" + i, Map.of()))
                        .toList());
        mqsc(server, "SUSPEND QMGR");

        await().atMost(PATIENCE).until(() -> scrape(server).contains("detent_findings{kind=\"quiesced_engine\"} 1.0"));
    }

    @Test
    void aScrapeNeedsALoginWithTheRightAndRefusalsAreCounted() throws Exception {
        Server server = serve("a");
        awaitStatus("", 401);
        server.engine()
                .administrator()
                .execute(new AdminCommand(
                        AdminCommand.Verb.DEFINE,
                        AdminCommand.Subject.USER,
                        "ann",
                        Map.of("HASH", Passwords.quickHashOf("right"))));

        awaitStatus(basic("ann:right"), 403);
        awaitStatus(basic("ann:wrong"), 401);

        assertThat(scrape(server)).contains("detent_logins_refused_total 1.0", "detent_rights_refused_total 1.0");

        mqsc(server, "SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('ann') AUTHADD(MONITOR)");
        awaitStatus(basic("ann:right"), 200);
    }

    @Test
    void theDashboardTheRulesAndThePageNameOnlyMetricsThatExistAndThePageNamesAll() throws Exception {
        Server server = start("encrypted");
        mqsc(
                server,
                "DEFINE SUB('s') TOPICSTR('t')",
                "DEFINE QLOCAL('b') USAGE(XMITQ)",
                "DEFINE CHANNEL(A.B) CHLTYPE(SDR) CONNAME('127.0.0.1') XMITQ('b')");

        PrometheusPage active = keep(new PrometheusPage(server.engine()));
        PrometheusPage member = keep(new PrometheusPage(lonelyMember().engine()));

        List<String> scraped = await().atMost(PATIENCE)
                .until(() -> namesIn(active.read() + member.read()), names -> names.contains("detent_queues"));

        for (String file : List.of("deploy/monitoring/alerts.yml", "deploy/monitoring/dashboard.json")) {
            assertThat(namesIn(Files.readString(Path.of("../..", file))))
                    .as(file)
                    .hasSizeGreaterThan(20)
                    .isSubsetOf(scraped);
        }
        List<String> documented = namesIn(Files.readString(Path.of("../../docs/monitoring.md")));
        assertThat(documented)
                .isSubsetOf(scraped)
                .containsAll(scraped.stream()
                        .filter(name -> name.startsWith("detent"))
                        .toList());
    }

    private Server lonelyMember() throws IOException {
        return serve(
                "a",
                "store=raft",
                "store.raft.id=a",
                "store.raft.secret=the secret of this test",
                "store.raft.peers=a@127.0.0.1:" + Ports.reserve() + ",b@" + silentPeer() + ",c@" + silentPeer());
    }

    private String silentPeer() throws IOException {
        return "127.0.0.1:"
                + keep(new ServerSocket(0, 1, InetAddress.getLoopbackAddress())).getLocalPort();
    }

    private Server serve(String name, String... more) throws IOException {
        httpPort = Ports.reserve();
        return startPlain(
                name,
                Stream.concat(Stream.of(more), Stream.of("http.port=" + httpPort))
                        .toArray(String[]::new));
    }

    /** A starved engine counts as busy, and shows only its state. */
    private String scrape(Server server) {
        return await().atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .until(
                        () -> get("/metrics", "Bearer " + server.access().token())
                                .body(),
                        page -> page.contains("detent_queues"));
    }

    private void awaitStatus(String authorization, int status) {
        HttpResponse<String> answer = await().atMost(PATIENCE)
                .until(
                        () -> get("/metrics", authorization),
                        reply -> !reply.body().contains("\"busy\"} 1.0"));
        assertThat(answer.statusCode()).isEqualTo(status);
    }

    private void awaitProbes(Integer... statuses) {
        await().atMost(PATIENCE).untilAsserted(() -> assertThat(probes()).containsExactly(statuses));
    }

    private List<Integer> probes() throws Exception {
        return List.of(
                get("/health", "").statusCode(),
                get("/ready", "").statusCode(),
                get("/settled", "").statusCode());
    }

    private HttpResponse<String> get(String path, String authorization) throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + httpPort + path));
        if (!authorization.isEmpty()) {
            request.header("Authorization", authorization);
        }
        return HTTP.send(request.timeout(PATIENCE).build(), HttpResponse.BodyHandlers.ofString());
    }

    private static String basic(String login) {
        return "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    }

    private static List<String> namesIn(String text) {
        return METRIC.matcher(text).results().map(MatchResult::group).distinct().toList();
    }
}
