package dev.detent.it.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.it.fixtures.Passwords;
import dev.detent.it.server.Servers;
import dev.detent.jms.AdminClient;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.server.RunningEngine;
import dev.detent.server.Server;
import dev.detent.wire.AdminCommand;
import jakarta.jms.Connection;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.JMSSecurityRuntimeException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoginTest {
    @Test
    void onceThereIsAUserOnlyItsLoginIsAccepted(@TempDir Path data) throws Exception {
        try (Server server = Servers.start(data);
                DetentConnectionFactory factory = new DetentConnectionFactory(server.url());
                AdminClient admin =
                        new AdminClient(server.url(), RunningEngine.read(data).token());
                Connection blank = factory.createConnection("", "")) {
            assertThat(blank.createSession().createTemporaryQueue()).isNotNull();

            admin.execute(new AdminCommand(
                    AdminCommand.Verb.DEFINE,
                    AdminCommand.Subject.USER,
                    "ann",
                    Map.of("HASH", Passwords.quickHashOf("right"))));

            try (JMSContext context = factory.createContext("ann", "right")) {
                assertThat(context.createTemporaryQueue()).isNotNull();
            }
            assertThatThrownBy(factory::createConnection).isInstanceOf(JMSSecurityException.class);
            assertThatThrownBy(() -> factory.createXAConnection("ann", null)).isInstanceOf(JMSSecurityException.class);
            assertThatThrownBy(() -> factory.createContext("bob", "right"))
                    .isInstanceOf(JMSSecurityRuntimeException.class);
        }
    }
}
