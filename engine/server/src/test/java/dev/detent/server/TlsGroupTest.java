package dev.detent.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.PasswordHash;
import jakarta.jms.JMSSecurityException;
import java.io.IOException;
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
        connect(urlOf(standby, AUTHORITY.client("CN=orders"))).createSession().close();
        assertThatThrownBy(() -> connect(urlOf(standby))).hasMessageContaining("needs a client certificate");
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
        Server active = startActive("bind=0.0.0.0", "advertise=127.0.0.1", "security.anonymous=true");
        assertThatThrownBy(() -> connect(urlOf(active))).isInstanceOf(JMSSecurityException.class);

        admin("a").execute(new AdminCommand(Verb.DEFINE, Subject.USER, "ann", Map.of("HASH", PasswordHash.DECOY)));

        connect(urlOf(active)).close();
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
