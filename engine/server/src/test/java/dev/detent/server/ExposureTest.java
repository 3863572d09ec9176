package dev.detent.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.jms.AdminClient;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.PasswordHash;
import jakarta.jms.JMSSecurityException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExposureTest extends TlsFixture {
    private static final String EVERYWHERE = "bind=0.0.0.0";

    @Test
    void eachThingThatIsMissingIsNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> startPlain("a", EVERYWHERE))
                .withMessageContainingAll("needs TLS", "and users", "security=off");
        assertThat(folder.resolve("a")).doesNotExist();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> start("a", EVERYWHERE))
                .withMessageContainingAll("needs users", "has none")
                .withMessageNotContaining("TLS");
    }

    @Test
    void withBothItStartsAndKeepsItsLastUser() throws Exception {
        Server local = startPlain("a");
        admin("a").execute(new AdminCommand(Verb.DEFINE, Subject.USER, "ann", Map.of("HASH", PasswordHash.DECOY)));
        local.close();

        Server server = start("a", EVERYWHERE);
        assertThatThrownBy(() -> connect(urlOf(server))).isInstanceOf(JMSSecurityException.class);
        server.close();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> start("a", EVERYWHERE, "security.anonymous=true"))
                .withMessageContainingAll("needs users", "security.anonymous=true", "granted");

        start("a", EVERYWHERE, "security.anonymous=granted");
        AdminClient admin = admin("a");
        assertThatThrownBy(() -> admin.execute(new AdminCommand(Verb.DELETE, Subject.USER, "ann", Map.of())))
                .hasMessageContaining("keeps its last user");
    }
}
