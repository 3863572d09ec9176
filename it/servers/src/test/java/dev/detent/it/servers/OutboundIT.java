package dev.detent.it.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.it.servers.app.Jndi;
import dev.detent.it.servers.app.Ledger;
import dev.detent.it.servers.site.Archives;
import dev.detent.it.servers.site.Engine;
import jakarta.inject.Inject;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityRuntimeException;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import jakarta.transaction.UserTransaction;
import java.util.List;
import java.util.stream.Stream;
import javax.naming.NamingException;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Runs inside the server. */
@ExtendWith(ArquillianExtension.class)
public class OutboundIT {
    private static final long WAIT = 60_000;

    @Inject
    @JMSConnectionFactory("jms/detent")
    private JMSContext injected;

    @Inject
    private UserTransaction transaction;

    @Deployment
    static WebArchive application() {
        return Archives.testWar("outbound");
    }

    @Test
    void aTransactionCommitsInQueueAndDatabase() throws Exception {
        transaction.begin();
        injected.createProducer().send(injected.createQueue("committed"), "both");
        Ledger.add("committed");
        transaction.commit();

        assertThat(Ledger.has("committed")).isTrue();
        assertThat(poll("committed")).isEqualTo("both");
    }

    @Test
    void aTransactionRollsBackInQueueAndDatabase() throws Exception {
        try (JMSContext context = factory().createContext()) {
            context.createProducer().send(context.createQueue("taken"), "back again");
        }

        transaction.begin();
        try (JMSConsumer consumer = injected.createConsumer(injected.createQueue("taken"))) {
            assertThat(consumer.receiveBody(String.class, WAIT)).isEqualTo("back again");
        }
        injected.createProducer().send(injected.createQueue("undone"), "neither");
        Ledger.add("undone");
        transaction.rollback();

        assertThat(Ledger.has("undone")).isFalse();
        assertThat(poll("undone")).isNull();
        assertThat(poll("taken")).isEqualTo("back again");
    }

    @Test
    void connectionsThatAreClosedBeforeTheCommitStillTakePartInIt() throws Exception {
        transaction.begin();
        for (String body : List.of("first", "second")) {
            try (Connection connection = factory().createConnection()) {
                Session session = connection.createSession(true, Session.SESSION_TRANSACTED);
                session.createProducer(session.createQueue("classic")).send(session.createTextMessage(body));
            }
        }
        assertThat(poll("classic")).as("before the commit").isNull();
        transaction.commit();

        assertThat(Stream.of(poll("classic"), poll("classic"))).containsExactlyInAnyOrder("first", "second");
    }

    @Test
    void anInjectedContextWorksOutsideATransaction() throws Exception {
        injected.createProducer().send(injected.createQueue("plain"), "at once");

        assertThat(poll("plain")).isEqualTo("at once");
    }

    @Test
    void theServersDestinationsHaveTheirConfiguredNames() throws Exception {
        assertThat(Jndi.find("jms/orders", Queue.class).getQueueName()).isEqualTo("orders");
        assertThat(Jndi.find("jms/prices", Topic.class).getTopicName()).isEqualTo("prices");
    }

    @Test
    void aConnectionHasOneSession() throws Exception {
        try (Connection connection = factory().createConnection()) {
            connection.createSession();

            assertThatThrownBy(connection::createSession).isInstanceOf(JMSException.class);
        }
    }

    @Test
    @Tag("remote")
    void theApplicationSignsOn() throws Exception {
        ConnectionFactory factory = factory();
        try (JMSContext context = factory.createContext(Engine.USER_NAME, Engine.PASSWORD)) {
            context.createProducer().send(context.createQueue("signed"), "on");
        }
        assertThat(poll("signed")).isEqualTo("on");

        assertThatThrownBy(() -> factory.createContext(Engine.USER_NAME, "wrong"))
                .isInstanceOf(JMSSecurityRuntimeException.class);
    }

    private static String poll(String queue) throws NamingException {
        try (JMSContext context = factory().createContext()) {
            return context.createConsumer(context.createQueue(queue)).receiveBodyNoWait(String.class);
        }
    }

    private static ConnectionFactory factory() throws NamingException {
        return Jndi.find("jms/detent", ConnectionFactory.class);
    }
}
