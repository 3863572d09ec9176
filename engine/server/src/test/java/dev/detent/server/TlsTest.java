package dev.detent.server;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.admin.diagnosis.Diagnosis;
import dev.detent.admin.diagnosis.Finding;
import dev.detent.authority.Authority;
import dev.detent.authority.Credential;
import dev.detent.it.fixtures.Ports;
import dev.detent.jms.AdminClient;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.jms.DetentInitialContextFactory;
import dev.detent.server.cli.monitoring.SignInCodes;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Test;

class TlsTest extends TlsFixture {
    private static final Instant LONG_AGO = Instant.parse("2020-01-01T00:00:00Z");

    @Test
    void messagesOfEverySizeCrossUnchanged() throws Exception {
        Connection connection = connect(urlOf(start("a")));
        for (int size : new int[] {0, 1, 16_300, 16_384, 16_385, 70_000, 3_000_000, 10}) {
            assertCarries(connection, size);
        }
    }

    @Test
    void anInterruptEndsNeitherAHandshakeNorAConnection() throws Exception {
        String url = urlOf(start("a"));
        Thread.currentThread().interrupt();
        Connection connection = connect(url);
        assertThat(Thread.interrupted()).isTrue();
        Session session = connection.createSession();
        MessageConsumer consumer = session.createConsumer(session.createTemporaryQueue());
        connection.start();

        Thread.currentThread().interrupt();
        assertThatThrownBy(consumer::receive).hasMessageContaining("Interrupted");
        assertThat(Thread.interrupted()).isTrue();

        assertCarries(connection, 100);
    }

    @Test
    void aClientComesBackAfterARestart() throws Exception {
        String port = "port=" + Ports.reserve();
        Server first = start("a", port);
        Connection connection = connect(urlOf(first));
        first.close();

        start("a", port);

        patiently().ignoreExceptions().untilAsserted(() -> assertCarries(connection, 100));
    }

    @Test
    void eachMistakeOfAClientIsNamed() throws Exception {
        Server server = start("a", AUTHORITY.server("CN=a", List.of("mq.example.com", "127.0.0.1")));
        String port = ":" + server.port();

        assertRefused("detent://127.0.0.1" + port, "speaks only TLS", "detents://");
        assertRefused(server.url(), "CN=a from CN=Test authority is not trusted", "tls.trust is not set");
        assertRefused(
                "detents://localhost" + port + "?tls.trust=" + trust,
                "not valid for the host localhost",
                "mq.example.com");
        assertRefused(
                server.url() + "?tls.trust=" + STRANGER.own().writeCertificate(folder.resolve("other.pem")),
                "not trusted by tls.trust");
        assertThatThrownBy(() -> connect("detents://localhost" + port + "?tls.trust=" + trust))
                .hasMessageNotContaining("not trusted");
        assertRefused(server.url() + "?tls.trust=missing.pem", "Cannot read tls.trust=missing.pem");
        assertRefused("detents://127.0.0.1:" + startPlain("b").port(), "does not speak TLS");
    }

    @Test
    void aSilentPortRunsIntoTheDeadline() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            assertRefused(
                    "detents://127.0.0.1:" + silent.getLocalPort()
                            + "?connect.timeout=200ms&sib.trm.linger=0&tls.trust=" + trust,
                    "within connect.timeout");
        }
    }

    @Test
    void aChainLeadsToItsRoot() throws Exception {
        Authority middle = AUTHORITY.subordinate("CN=Middle");
        Credential own = middle.server("CN=a", HERE);

        Files.writeString(
                certificateOf("a"), own.certificatePem() + middle.own().certificatePem());
        Server server = startPlain(
                "a", "tls.certificate=" + certificateOf("a"), "tls.key=" + own.writeKey(folder.resolve("a.key")));

        assertCarries(connect(urlOf(server)), 1);
    }

    @Test
    void theFolderAdmitsItsCommandsWhateverTheCertificateSays() throws Exception {
        Server server = start(
                "a b&c", AUTHORITY.issue("CN=a", List.of("mq.example.com"), LONG_AGO), "tls.client-auth=required");

        assertRefused(urlOf(server), "CN=a expired at");
        assertThat(folder.resolve("a b&c/admin-trust.pem")).content().containsOnlyOnce("BEGIN CERTIFICATE");
        AdminClient admin = admin("a b&c");
        assertThat(Long.parseLong(engineRow(admin).get("CERTLEFT"))).isNegative();
        assertThat(Diagnosis.of(admin.administrator()))
                .extracting(Finding::kind)
                .contains(Finding.Kind.EXPIRING_CERTIFICATE);
    }

    @Test
    void aRequiredCertificateMustBeThereTrustedAndInDate() throws Exception {
        Server server = start("a", "tls.client-auth=required");

        connect(urlOf(server, AUTHORITY.client("CN=orders"))).createSession().close();

        assertThatThrownBy(() -> connect(urlOf(server)))
                .isInstanceOf(JMSSecurityException.class)
                .hasMessageContaining("needs a client certificate");
        assertThatThrownBy(() -> new AdminClient(urlOf(server), "not the token"))
                .hasMessageContaining("needs a client certificate");
        assertRefused(
                urlOf(server, STRANGER.client("CN=orders")),
                "refused the certificate CN=orders",
                "CN=Another authority");
        assertRefused(
                urlOf(server, AUTHORITY.issue("CN=orders", List.of(), LONG_AGO)),
                "refused the certificate CN=orders: it expired");
    }

    @Test
    void anOptionalCertificateMayBeMissingButNotForged() throws Exception {
        Server server = start("a", "tls.client-auth=optional");

        assertCarries(connect(urlOf(server)), 1);
        assertRefused(urlOf(server, STRANGER.client("CN=orders")), "refused the certificate");
    }

    @Test
    void aNewCertificateIsTakenUpWhileConnectionsStay() throws Exception {
        Server server = start("a", AUTHORITY.issue("CN=a", HERE, Instant.now().plus(Duration.ofDays(3))));
        Connection old = connect(urlOf(server) + "&reconnect.timeout=0");
        AdminClient admin = admin("a");
        assertThat(Diagnosis.of(admin.administrator()))
                .extracting(Finding::kind)
                .contains(Finding.Kind.EXPIRING_CERTIFICATE);

        Credential renewed = STRANGER.server("CN=a", HERE);
        renewed.writeBoth(certificateOf("a"));
        STRANGER.own().writeCertificate(trust);

        patiently().ignoreExceptions().untilAsserted(() -> assertCarries(connect(urlOf(server)), 1));
        assertCarries(old, 1);
        assertThat(engineRow(admin("a")))
                .containsEntry(
                        "CERTEXPIRY",
                        renewed.certificate().getNotAfter().toInstant().toString());
        assertThat(Diagnosis.of(admin.administrator()))
                .extracting(Finding::kind)
                .doesNotContain(Finding.Kind.EXPIRING_CERTIFICATE);
    }

    @Test
    void theHttpPortSpeaksTlsAndCanNeedCertificates() throws Exception {
        int port = Ports.reserve();
        Server server = start("a", "http.port=" + port, "tls.client-auth=required");
        String own = "tls.certificate=" + AUTHORITY.client("CN=probe").writeBoth(folder.resolve("probe.pem"));

        assertThat(healthOf(handshakeWith(port, own))).startsWith("HTTP/1.1 200");
        assertThatThrownBy(() -> healthOf(handshakeWith(port, "tls.certificate=")))
                .isInstanceOf(IOException.class);
        assertThat(healthOf(new Socket(InetAddress.getLoopbackAddress(), port)))
                .startsWith("HTTP/1.1 400")
                .contains("https://");

        assertThatThrownBy(() -> SignInCodes.fetch(server.access(), folder.resolve("a")))
                .hasMessageContaining("http.client-auth");

        SSLSocket older = handshakeWith(port, own);
        older.setEnabledProtocols(new String[] {"TLSv1.2"});
        assertThat(healthOf(older)).startsWith("HTTP/1.1 200");
        SSLSocket weaker = handshakeWith(port, own);
        weaker.setEnabledCipherSuites(new String[] {"TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA"});
        assertThatThrownBy(() -> healthOf(weaker)).hasMessageContaining("handshake_failure");
    }

    @Test
    void theFolderVouchesForTheHttpPortToo() throws Exception {
        Server server = start(
                "a",
                AUTHORITY.server("CN=a", List.of("mq.example.com")),
                "http.port=" + Ports.reserve(),
                "tls.client-auth=required",
                "http.client-auth=optional");

        assertThat(SignInCodes.fetch(server.access(), folder.resolve("a"))).hasSize(43);
    }

    @Test
    void aClientMayChangeKeysButNotWithoutEndAndMayNotNegotiateAgain() throws Exception {
        int port = Ports.reserve();
        start("a", "http.port=" + port);

        assertThat(healthAfterHandshakes(port, "TLSv1.3", 10)).startsWith("HTTP/1.1 200");
        assertThatIOException().isThrownBy(() -> healthAfterHandshakes(port, "TLSv1.3", 2000));
        assertThat(healthAfterHandshakes(port, "TLSv1.2", 1)).startsWith("HTTP/1.1 200");
        assertThatIOException().isThrownBy(() -> healthAfterHandshakes(port, "TLSv1.2", 2));
    }

    @Test
    @SuppressWarnings("BanJNDI") // The context is our own, and holds no serialised objects.
    void jndiGivesAFactoryThatSpeaksTls() throws Exception {
        Properties environment = new Properties();
        environment.put(Context.INITIAL_CONTEXT_FACTORY, DetentInitialContextFactory.class.getName());
        environment.put(
                "connectionFactory.bank", urlOf(start("a", "tls.client-auth=optional"), AUTHORITY.client("CN=orders")));

        var factory = keep((DetentConnectionFactory) new InitialContext(environment).lookup("bank"));

        assertCarries(keep(factory.createConnection()), 1);
    }

    @Test
    void settingsThatWouldProtectNothingAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> startPlain("a", "tls.client-auth=required"))
                .withMessageContaining("need tls.certificate");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> start("a", "tls.client-auth=required", "tls.trust="))
                .withMessageContaining("need tls.trust");
    }

    /** In TLS 1.3, each after the first is a change of keys. */
    private String healthAfterHandshakes(int port, String protocol, int count) throws IOException {
        try (SSLSocket socket = handshakeWith(port, "tls.certificate=")) {
            socket.setEnabledProtocols(new String[] {protocol});
            for (int i = 0; i < count; i++) {
                socket.startHandshake();
            }
            String answer = healthOf(socket);
            if (answer.isEmpty()) {
                throw new EOFException();
            }
            return answer;
        }
    }

    private static String healthOf(Socket socket) throws IOException {
        try (socket) {
            socket.getOutputStream()
                    .write("GET /health HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n".getBytes(US_ASCII));
            return new String(socket.getInputStream().readAllBytes(), US_ASCII);
        }
    }

    private void assertRefused(String url, String... words) {
        assertThatThrownBy(() -> connect(url)).isInstanceOf(JMSException.class).hasMessageContainingAll(words);
    }

    private static void assertCarries(Connection connection, int size) throws JMSException {
        byte[] body = new byte[size];
        new Random(size).nextBytes(body);
        try (Session session = connection.createSession()) {
            Queue queue = session.createTemporaryQueue();
            MessageProducer producer = session.createProducer(queue);
            BytesMessage message = session.createBytesMessage();
            message.writeBytes(body);
            producer.send(message);
            connection.start();
            BytesMessage received = (BytesMessage) session.createConsumer(queue).receive(60_000);
            byte[] copy = new byte[(int) received.getBodyLength()];
            received.readBytes(copy);
            assertThat(copy).isEqualTo(body);
        }
    }
}
