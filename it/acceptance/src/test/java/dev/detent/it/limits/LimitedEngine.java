package dev.detent.it.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.detent.it.fixtures.Ports;
import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import dev.detent.jms.AdminClient;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.server.RunningEngine;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.admin.AdminResult;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An engine process with a heap of 256 MiB, a well-behaved application beside the test's, and an administrator. */
final class LimitedEngine implements AutoCloseable {
    /** With {@code -Dlimits.full}, each load has its whole size, and the real heap is held against the account. */
    static final boolean FULL = Boolean.getBoolean("limits.full");

    /** What the tests' JVM may open, less what it needs otherwise. The engine inherits the limit. */
    static final int MOST_SOCKETS = (int) Math.min(
            Integer.MAX_VALUE,
            ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getMaxFileDescriptorCount()
                    * 3
                    / 4);

    /** The cache, the buffers, and the JVM's own objects. */
    private static final long BYTES_BESIDE_THE_ACCOUNT = 56 << 20;

    private final Path folder;
    private final String[] settings;
    private final List<AutoCloseable> opened = new ArrayList<>();
    private EngineProcess process;
    private RunningEngine access;
    private JMSContext neighbour;

    LimitedEngine(Path folder, String... settings) throws Exception {
        this.folder = folder;
        this.settings = settings;
        start();
    }

    private void start() throws Exception {

        process = EngineProcess.start(
                folder,
                Stream.concat(Stream.of("http.port=" + Ports.reserve()), Stream.of(settings))
                        .flatMap(setting -> Stream.of("--set", setting))
                        .toArray(String[]::new));
        access = RunningEngine.read(folder.resolve("data"));
        neighbour = factory().createContext(JMSContext.CLIENT_ACKNOWLEDGE);
        servesOthers();
    }

    /** Kills it, and starts it again in the same heap. */
    void restart() throws Exception {
        close();
        start();
    }

    DetentConnectionFactory factory() {
        return new DetentConnectionFactory(access.urlWith("reconnect.timeout=0"));
    }

    /** This, and the next two, last until {@link #closeClients}. */
    RawClient connect() throws IOException {
        return keep(new RawClient(process.port()));
    }

    JMSContext context(int mode) {
        return keep(factory().createContext(mode));
    }

    <T extends AutoCloseable> T keep(T client) {
        opened.add(client);
        return client;
    }

    void closeClients() throws Exception {
        for (AutoCloseable client : opened) {
            client.close();
        }
        opened.clear();
    }

    /** A send, a receive and an acknowledgement on another queue, and a new administrator's command. */
    void servesOthers() throws Exception {
        Queue queue = neighbour.createQueue("neighbour");
        String text = "x".repeat(2000);
        try (JMSConsumer consumer = neighbour.createConsumer(queue)) {
            neighbour.createProducer().send(queue, text);
            assertThat(consumer.receiveBody(String.class, Run.PATIENCE.toMillis()))
                    .isEqualTo(text);
            neighbour.acknowledge();
        }
        assertThat(depthOf("neighbour")).isZero();
        assertThat(log()).doesNotContain("OutOfMemory", "out of memory", "internal error");
        if (FULL) {
            long counted = memoryBytes();
            long live = liveBytes();
            System.out.printf("Counted %d MiB, of %d MiB live%n", counted >> 20, live >> 20);
            assertThat(live).isLessThan(counted + BYTES_BESIDE_THE_ACCOUNT);
        }
    }

    List<AdminResult> administerAll(List<AdminCommand> commands) throws IOException, JMSException {
        try (AdminClient admin = administrator()) {
            return admin.administrator().executeAll(commands);
        }
    }

    AdminClient administrator() throws JMSException {
        return new AdminClient(access.url(), access.token());
    }

    long figure(Subject subject, String name, String key) throws IOException, JMSException {
        return Long.parseLong(administerAll(List.of(AdminCommand.display(subject, name)))
                .get(0)
                .rowsOrThrow()
                .get(0)
                .get(key));
    }

    long depthOf(String queue) throws IOException, JMSException {
        return figure(Subject.QUEUE_STATUS, queue, "CURDEPTH");
    }

    long memoryBytes() throws IOException, JMSException {
        return figure(Subject.USAGE, "", "MEMORYBYTES");
    }

    /** Waits until nothing holds its messages any more. */
    void delete(String queue) {
        AdminCommand delete = new AdminCommand(Verb.DELETE, Subject.QUEUE, queue, Map.of("PURGE", "YES"));
        await().atMost(Run.PATIENCE)
                .untilAsserted(
                        () -> assertThat(administerAll(List.of(delete)).get(0).refusal())
                                .isNull());
    }

    String get(String path) throws IOException, InterruptedException {
        HttpResponse<String> response = HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(URI.create(access.httpUrl() + path))
                                .version(HttpClient.Version.HTTP_1_1)
                                .header("Authorization", "Bearer " + access.token())
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return response.body();
    }

    String log() {
        return process.run().err();
    }

    private long liveBytes() throws IOException, InterruptedException {
        String jcmd = Path.of(Run.JAVA).resolveSibling("jcmd").toString();
        String histogram = new Run(new ProcessBuilder(jcmd, "" + process.run().pid(), "GC.class_histogram"), folder)
                .exitsWith(0)
                .out()
                .strip();
        return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1));
    }

    @Override
    public void close() throws Exception {
        process.close();
        neighbour.close();
        closeClients();
    }
}
