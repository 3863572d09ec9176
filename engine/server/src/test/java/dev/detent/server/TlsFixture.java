package dev.detent.server;

import static org.awaitility.Awaitility.await;

import dev.detent.authority.Authority;
import dev.detent.authority.Credential;
import dev.detent.jms.AdminClient;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.settings.Settings;
import dev.detent.wire.tls.Tls;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLSocket;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Servers in this JVM, and an authority whose certificates they trust. */
abstract class TlsFixture {
    static final Authority AUTHORITY = Authority.create("CN=Test authority");
    static final Authority STRANGER = Authority.create("CN=Another authority");
    static final List<String> HERE = List.of("127.0.0.1");

    @TempDir
    Path folder;

    Path trust;

    private final Deque<AutoCloseable> open = new ArrayDeque<>();

    @BeforeEach
    void writeTrust() throws IOException {
        trust = AUTHORITY.own().writeCertificate(folder.resolve("ca.pem"));
    }

    @AfterEach
    void closeAll() throws Exception {
        while (!open.isEmpty()) {
            open.pop().close();
        }
    }

    static ConditionFactory patiently() {
        return await().pollInterval(Duration.ofMillis(50)).atMost(Duration.ofSeconds(60));
    }

    <T extends AutoCloseable> T keep(T resource) {
        open.push(resource);
        return resource;
    }

    Path certificateOf(String engine) {
        return folder.resolve(engine + ".pem");
    }

    /** With TLS, and a certificate whose subject is {@code CN=NAME,O=Bank}. */
    Server start(String name, String... settings) throws IOException {
        return start(name, AUTHORITY.server("CN=" + name + ",O=Bank", HERE), settings);
    }

    Server start(String name, Credential own, String... settings) throws IOException {
        Map<String, String> all = pairs(settings);
        all.put("tls.certificate", own.writeBoth(certificateOf(name)).toString());
        all.putIfAbsent("tls.trust", trust.toString());
        return start(name, all);
    }

    Server startPlain(String name, String... settings) throws IOException {
        return start(name, pairs(settings));
    }

    private Server start(String name, Map<String, String> given) throws IOException {
        Map<String, String> all = pairs(
                "name=" + name,
                "port=0",
                "http.port=0",
                "store.segment-size=1MiB",
                "store.create=true",
                "heartbeat.timeout=90s");
        all.putAll(given);
        return keep(Server.start(folder.resolve(name), Settings.of(all, "the test")));
    }

    String urlOf(Server server) {
        return server.url() + "?connect.timeout=60s&tls.trust=" + trust;
    }

    String urlOf(Server server, Credential client) throws IOException {
        return urlOf(server) + "&tls.certificate=" + client.writeBoth(folder.resolve("client.pem"));
    }

    SSLSocket handshakeWith(int port, String certificate) throws IOException {
        return new Tls(Settings.of(pairs("tls.trust=" + trust, certificate), "the test"))
                .refresh()
                .clientSocket(new Socket(InetAddress.getLoopbackAddress(), port), "127.0.0.1", port);
    }

    Connection connect(String url) throws JMSException {
        return keep(keep(new DetentConnectionFactory(url)).createConnection());
    }

    /** As a command with {@code --data} connects. */
    AdminClient admin(String name) throws IOException, JMSException {
        RunningEngine engine = RunningEngine.read(folder.resolve(name));
        return keep(new AdminClient(engine.urlWith("connect.timeout=60s&sib.trm.linger=30s"), engine.token()));
    }

    static Map<String, String> engineRow(AdminClient admin) throws JMSException {
        return admin.execute(AdminCommand.display(AdminCommand.Subject.ENGINE, ""))
                .get(0);
    }

    static Map<String, String> pairs(String... pairs) {
        Map<String, String> map = new HashMap<>();
        for (String pair : pairs) {
            String[] parts = pair.split("=", 2);
            map.put(parts[0], parts[1]);
        }
        return map;
    }
}
