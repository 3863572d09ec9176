package dev.detent.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Encoder;
import dev.detent.wire.PasswordHash;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.FrameBuffer;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import jakarta.jms.JMSSecurityException;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Members that share a database in this JVM. The first to start is the active one. */
class TlsGroupTest extends TlsFixture {
    @Test
    void aStandbysFolderLeadsToTheActiveMemberThoughCertificatesAreRequired() throws Exception {
        Server active = startActive("tls.client-auth=required");
        Server standby = join("b", "tls.client-auth=required");

        patiently()
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(admin("b").referredTo()).isEqualTo(active.url()));
        assertThat(engineRow(admin("b"))).containsEntry("NAME", "a");
        connect(urlOf(standby, AUTHORITY.client("CN=orders")) + "&sib.trm.linger=60s")
                .createSession()
                .close();
        assertThatThrownBy(() -> connect(urlOf(standby))).hasMessageContaining("needs a client certificate");
        for (Server member : List.of(active, standby)) {
            List<Response> answers = locateWithoutCertificate(member);
            assertThat(((Response.Members) answers.get(0)).addresses()).isEmpty();
            assertThat(((Response.Closing) answers.get(1)).code()).isEqualTo(Refusal.Code.STOPPING);
        }
    }

    @Test
    void theHostOfAReferralIsVerified() throws Exception {
        startActive("advertise=localhost");
        Server standby = join("b");

        patiently()
                .untilAsserted(() -> assertThatThrownBy(() -> connect(urlOf(standby) + "&sib.trm.linger=200ms"))
                        .hasMessageContaining("not valid for the host localhost"));
    }

    @Test
    void beyondLoopbackAGroupWithoutUsersAdmitsOnlyItsToken() throws Exception {
        Server active = startActive("bind=0.0.0.0", "advertise=127.0.0.1", "security.anonymous=granted");
        assertThatThrownBy(() -> connect(urlOf(active))).isInstanceOf(JMSSecurityException.class);

        admin("a").execute(new AdminCommand(Verb.DEFINE, Subject.USER, "ann", Map.of("HASH", PasswordHash.DECOY)));

        connect(urlOf(active)).close();
    }

    private List<Response> locateWithoutCertificate(Server member) throws IOException {
        try (Socket socket = handshakeWith(member.port(), "tls.certificate=")) {
            Encoder question = new Encoder(16);
            new Request.Locate().write(question);
            socket.getOutputStream().write(question.toBytes());
            FrameBuffer<Response> frames = new FrameBuffer<>(Response::read, 4096);
            frames.add(ByteBuffer.wrap(socket.getInputStream().readAllBytes()));
            return List.of(frames.next(), frames.next());
        }
    }

    private Server startActive(String... settings) throws IOException {
        Server server = join("a", settings);
        patiently().ignoreExceptions().until(() -> engineRow(admin("a")), row -> row.containsKey("STORE"));
        return server;
    }

    private Server join(String name, String... settings) throws IOException {
        List<String> shared = List.of(
                "store=jdbc",
                "store.create=true",
                "store.jdbc.takeover-after=10s",
                "store.jdbc.url=jdbc:h2:mem:" + folder.getFileName());
        return start(name, Stream.concat(shared.stream(), Stream.of(settings)).toArray(String[]::new));
    }
}
