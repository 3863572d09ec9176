package dev.detent.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Passwords;
import dev.detent.it.fixtures.Ports;
import dev.detent.server.Server;
import dev.detent.wire.AdminCommand;
import jakarta.jms.Connection;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.JMSSecurityRuntimeException;
import jakarta.jms.Session;
import jakarta.jms.TransactionRolledBackException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ManagedConnectionFactory;
import jakarta.resource.spi.ValidatingManagedConnectionFactory;
import jakarta.resource.spi.security.PasswordCredential;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.security.auth.Subject;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RemoteEngineTest extends AdapterFixture {
    private Server engine;

    @BeforeEach
    void startEngine() throws IOException {
        engine = engine(Ports.reserve());
    }

    @Test
    void aHandleWithASessionAndAProducerCostsTheEngineNothing() throws Exception {
        Relay relay = closeLater(new Relay(engine.port()));
        Pool pool = pool(adapter("url=" + relay.url()), "clientId=billing");
        send(pool, "first");
        long before = relay.bytesFromClients.get();
        send(pool, "second");
        long oneSend = relay.bytesFromClients.get() - before;

        for (int i = 0; i < 1000; i++) {
            try (Connection connection = pool.factory.createConnection()) {
                connection.start();
                connection
                        .createSession(i % 2 == 0, Session.CLIENT_ACKNOWLEDGE)
                        .createProducer(orders)
                        .close();
            }
        }
        send(pool, "second");

        assertThat(relay.bytesFromClients.get() - before).isCloseTo(2 * oneSend, within(4L));
    }

    @Test
    void anEngineThatIsDownFailsConnectionsButNotTheDeployment() throws Exception {
        engine.close();
        Pool pool = pool(adapter("url=" + engine.url(), "trmLinger=0"));

        assertThatThrownBy(pool.factory::createConnection)
                .isInstanceOfSatisfying(
                        JMSException.class, e -> assertThat(e.getErrorCode()).isEqualTo("CONNECT_FAILED"))
                .hasMessageContaining("127.0.0.1:" + engine.port());

        engine(engine.port());
        send(pool, "at last");
        assertThat(drain(pool)).containsExactly("at last");
    }

    @Test
    void aReconnectingConnectionIsInvalidUntilItIsBack() throws Exception {
        Pool pool = pool(adapter("url=" + engine.url(), "trmLinger=0"));
        send(pool, "before");
        assertThat(invalid(pool)).isEmpty();

        engine.close();
        await().until(() -> invalid(pool).size() == 1);
        assertThatThrownBy(pool.factory::createConnection).hasMessageContaining("Could not connect");

        engine(engine.port());
        await().until(() -> invalid(pool).isEmpty());
        assertThat(drain(pool)).containsExactly("before");
        assertThat(pool.made).hasSize(1);
        assertThat(pool.errors).isEmpty();
    }

    /** The scan would wait an hour for its engine. */
    @Test
    void aRecoveryScanDoesNotWaitForAReconnection() throws Exception {
        Pool pool = pool(adapter("url=" + engine.url() + "?call.timeout=1h&reconnect.timeout=1h"));
        send(pool, "before");
        XAResource resource = pool.made.get(0).getXAResource();
        assertThat(resource.recover(XAResource.TMSTARTRSCAN)).isEmpty();

        engine.close();
        await().until(() -> invalid(pool).size() == 1);

        assertThatThrownBy(() -> resource.recover(XAResource.TMSTARTRSCAN))
                .hasFieldOrPropertyWithValue("errorCode", XAException.XAER_RMFAIL);
    }

    @Test
    void thePoolHearsOfAnIdleConnectionThatIsLostForGood() throws Exception {
        Pool pool = pool(adapter("url=" + engine.url() + "?reconnect.timeout=0"));
        send(pool, "before");

        engine.close();

        await().until(() -> !pool.errors.isEmpty());
        assertThat(pool.errors).singleElement().satisfies(event -> {
            assertThat(event.getSource()).isSameAs(pool.made.get(0));
            assertThat(event.getException()).hasMessageContaining("was lost");
        });
    }

    @Test
    void aConnectionThatIsTakenBackInAnOutageDoesNotReturnForItsClientId() throws Exception {
        Pool pool = pool(adapter("url=" + engine.url()), "clientId=billing");
        try (JMSContext context = pool.factory.createContext()) {
            context.createDurableConsumer(context.createTopic("prices"), "audit");
            engine.close();
            await().until(() -> invalid(pool).size() == 1);
        }
        engine(engine.port());

        await().untilAsserted(() -> assertThatThrownBy(() -> pool.made.get(0).getConnection(null, null))
                .isInstanceOf(ResourceException.class));
        try (JMSContext context = pool.factory.createContext()) {
            context.unsubscribe("audit");
        }
        assertThat(pool.made).hasSize(2);
    }

    @Test
    void aLocalTransactionThatLostItsConnectionRollsBack() throws Exception {
        Pool pool = pool(adapter("url=" + engine.url()));
        pool.begin(Pool.Kind.LOCAL);
        send(pool, "lost");
        engine.close();
        engine(engine.port());

        assertThatThrownBy(() -> pool.end(true))
                .isInstanceOf(ResourceException.class)
                .hasCauseInstanceOf(TransactionRolledBackException.class);
        assertThat(drain(pool)).isEmpty();
    }

    /** Each connection would wait an hour for its engine. */
    @Test
    void stoppingDoesNotWaitForAnEngineThatIsSilent() throws Exception {
        Relay relay = closeLater(new Relay(engine.port()));
        DetentResourceAdapter adapter = adapter("url=" + relay.url() + "?call.timeout=1h");
        Pool pool = pool(adapter);
        Connection open = pool.factory.createConnection();
        var destroyed = pool.create(null);
        relay.silent = true;

        engine.close(); // Unheard.
        destroyed.destroy();
        adapter.stop();

        assertThatThrownBy(open::start).hasMessageContaining("closed before the engine had answered");
        assertThatThrownBy(pool.factory::createConnection).hasMessageContaining("not started");
    }

    @Test
    void theContainersLoginBeatsTheApplicationsAndThatTheConfiguredOne() throws Exception {
        define("alice", "bob", "carol");
        Path secret = Files.writeString(folder.resolve("secret"), "alice's\n");
        Pool pool = pool(adapter("url=" + engine.url(), "userName=alice", "passwordFile=" + secret));

        for (int round = 0; round < 2; round++) {
            pool.subject = round == 0 ? null : new Subject();
            pool.factory.createConnection().close();
            pool.factory.createConnection("bob", "bob's").close();
            pool.subject = subject("carol", pool.managed);
            pool.factory.createConnection("bob", "wrong").close();
        }

        assertThat(pool.made).map(made -> made.getMetaData().getUserName()).containsExactly("alice", "bob", "carol");
    }

    @Test
    void aWrongPasswordGetsNoConnectionFromThePool() throws Exception {
        define("bob");
        Pool pool = pool(adapter("url=" + engine.url()));
        pool.factory.createConnection("bob", "bob's").close();

        assertThatThrownBy(() -> pool.factory.createConnection("bob", "wrong"))
                .isInstanceOf(JMSSecurityException.class);
        assertThatThrownBy(pool.factory::createContext).isInstanceOf(JMSSecurityRuntimeException.class);
        assertThatThrownBy(() -> pool.made.get(0).getConnection(null, null))
                .isInstanceOf(jakarta.resource.spi.SecurityException.class);
    }

    @Test
    void aCredentialWithNoUserLeavesTheLoginToTheApplication() throws Exception {
        define("alice");
        Pool pool = pool(adapter("url=" + engine.url(), "userName=alice", "password=alice's"));
        pool.subject = subject("", pool.managed);

        assertThatThrownBy(() -> pool.factory.createConnection("alice", "wrong"))
                .isInstanceOf(JMSSecurityException.class);
    }

    @Test
    void aCredentialForAnotherFactoryIsNotUsed() throws Exception {
        DetentResourceAdapter adapter = adapter("url=" + engine.url());
        Pool pool = pool(adapter);
        pool.subject = subject("carol", pool(adapter, "clientId=other").managed);

        assertThatThrownBy(pool.factory::createConnection).isInstanceOf(JMSSecurityException.class);
    }

    @Test
    void aFactorysUserDoesNotGetTheAdaptersPassword() throws Exception {
        define("alice", "bob");
        DetentResourceAdapter adapter = adapter("url=" + engine.url(), "userName=alice", "password=bob's");

        assertThatThrownBy(pool(adapter, "user=bob").factory::createConnection)
                .isInstanceOf(JMSSecurityException.class);
        pool(adapter, "user=bob", "password=bob's").factory.createConnection().close();
    }

    @Test
    void aFactorysLoginBeatsOneInTheAdaptersUrl() throws Exception {
        define("alice", "bob");
        Path secret = Files.writeString(folder.resolve("secret"), "alice's");
        DetentResourceAdapter adapter = adapter("url=" + engine.url() + "?user=alice&password.file=" + secret);

        pool(adapter).factory.createConnection().close();
        assertThatThrownBy(pool(adapter, "user=bob", "password=wrong").factory::createConnection)
                .isInstanceOf(JMSSecurityException.class);
    }

    /** Liberty gives each bean those of the adapter's properties that it does not set under the same name. */
    @Test
    void whatAServerCopiesFromTheAdapterYieldsToAFactorysOwn() throws Exception {
        define("bob");
        administer(new AdminCommand(AdminCommand.Verb.DEFINE, AdminCommand.Subject.QUEUE, "orders", Map.of()));
        Path secret = Files.writeString(folder.resolve("secret"), "bob's");
        String[] copied = {"url=detent:embedded:memory", "userName=alice", "password=alice's"};
        String[] own = {"customProperties=url=" + engine.url(), "user=bob", "passwordFile=" + secret};

        send(pool(adapter(copied), Stream.of(copied, own).flatMap(Stream::of).toArray(String[]::new)), "far");

        assertThat(drain(pool(adapter("url=" + engine.url()), "user=bob", "password=bob's")))
                .containsExactly("far");
    }

    @Test
    void aFactoryWithItsOwnUrlReachesThatEngine() throws Exception {
        DetentResourceAdapter adapter = adapter("url=detent:embedded:memory");
        Pool remote = pool(adapter, "url=" + engine.url());
        send(remote, "far");

        assertThat(drain(pool(adapter))).isEmpty();
        assertThat(pool(adapter).managed.matchManagedConnections(remote.free, null, null))
                .isNull();
        assertThat(drain(remote)).containsExactly("far");
    }

    private void define(String... users) throws Exception {
        for (String user : users) {
            Map<String, String> hash = Map.of("HASH", Passwords.quickHashOf(user + "'s"));
            administer(new AdminCommand(AdminCommand.Verb.DEFINE, AdminCommand.Subject.USER, user, hash));
            for (String type : List.of("QUEUE", "TOPIC")) {
                administer(new AdminCommand(
                        AdminCommand.Verb.SET,
                        AdminCommand.Subject.AUTHREC,
                        "**",
                        Map.of("OBJTYPE", type, "PRINCIPAL", user, "AUTHADD", "ALLMQI")));
            }
        }
    }

    private static Subject subject(String user, ManagedConnectionFactory factory) {
        PasswordCredential credential = new PasswordCredential(user, (user + "'s").toCharArray());
        credential.setManagedConnectionFactory(factory);
        return new Subject(true, Set.of(), Set.of(), Set.of(credential));
    }

    private static Set<?> invalid(Pool pool) throws ResourceException {
        return ((ValidatingManagedConnectionFactory) pool.managed).getInvalidConnections(Set.copyOf(pool.made));
    }
}
