package dev.detent.ra;

import static dev.detent.it.fixtures.Threads.inBackground;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.ra.engine.ClientSource;
import dev.detent.ra.inbound.DetentActivationSpec;
import jakarta.jms.Connection;
import jakarta.jms.IllegalStateException;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TransactionRolledBackRuntimeException;
import jakarta.jms.XAConnection;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ManagedConnection;
import java.util.Set;
import java.util.concurrent.Callable;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TransactionsTest extends AdapterFixture {
    private Pool pool;
    private Pool outside;

    @BeforeEach
    void deploy() throws ResourceException {
        DetentResourceAdapter adapter = adapter("url=detent:embedded:memory");
        pool = pool(adapter);
        outside = pool(adapter);
    }

    @ParameterizedTest
    @EnumSource
    void theWorkOfClosedHandlesEndsWithTheContainersTransaction(Pool.Kind kind) throws Exception {
        send(outside, "in");
        for (boolean commit : new boolean[] {false, true}) {
            pool.begin(kind);
            assertThat(drain(pool)).containsExactly("in");
            send(pool, "out");
            assertThat(drain(outside)).isEmpty();
            pool.end(commit);
        }

        assertThat(drain(outside)).containsExactly("out");
        assertThat(pool.made).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"true, 0", "false, 0", "false, 2", "false, 99"})
    void sessionArgumentsAreIgnoredInATransaction(boolean transacted, int mode) throws Exception {
        send(outside, "in");
        pool.begin(Pool.Kind.XA);
        try (Connection connection = pool.factory.createConnection()) {
            Session session = connection.createSession(transacted, mode);
            connection.start();
            session.createConsumer(orders).receiveNoWait().acknowledge();
            session.createProducer(orders).send(session.createTextMessage("out"));

            assertThat(session.getAcknowledgeMode()).isEqualTo(Session.AUTO_ACKNOWLEDGE);
            assertThatThrownBy(session::commit)
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("container");
            assertThatThrownBy(session::rollback).isInstanceOf(IllegalStateException.class);
            assertThatThrownBy(session::recover).isInstanceOf(IllegalStateException.class);
        }
        pool.end(false);

        assertThat(drain(outside)).containsExactly("in");
    }

    @ParameterizedTest
    @ValueSource(ints = {Session.SESSION_TRANSACTED, Session.CLIENT_ACKNOWLEDGE, Session.AUTO_ACKNOWLEDGE})
    void aSessionMadeBeforeATransactionWorksInIt(int mode) throws Exception {
        send(outside, "in");
        try (Connection connection = pool.factory.createConnection()) {
            Session session = connection.createSession(mode);
            MessageConsumer consumer = session.createConsumer(orders);
            MessageProducer producer = session.createProducer(orders);
            connection.start();
            for (boolean commit : new boolean[] {false, true}) {
                pool.begin(Pool.Kind.XA);
                Message received = consumer.receiveNoWait();
                assertThat(received.getJMSRedelivered()).isEqualTo(commit);
                received.acknowledge();
                producer.send(session.createTextMessage("out"));
                pool.end(commit);
            }
        }

        assertThat(drain(outside)).containsExactly("out");
    }

    @Test
    void outsideATransactionASessionCanHaveItsOwn() throws JMSException {
        send(outside, "in");
        try (Connection connection = pool.factory.createConnection()) {
            Session session = connection.createSession(true, 0);
            MessageConsumer consumer = session.createConsumer(orders);
            MessageProducer producer = session.createProducer(orders);
            connection.start();
            session.commit();

            assertThat(session.getTransacted()).isTrue();
            assertThat(consumer.receiveNoWait()).isNotNull();
            producer.send(session.createTextMessage("rolled back"));
            session.rollback();
            assertThat(consumer.receiveNoWait().getJMSRedelivered()).isTrue();
            producer.send(session.createTextMessage("committed"));
            session.commit();
            producer.send(session.createTextMessage("abandoned"));
        }
        send(pool, "by the next application");

        assertThat(drain(outside)).containsExactly("committed", "by the next application");
        assertThat(pool.made).hasSize(1);
    }

    @Test
    void whatAClosedSessionDidNotAcknowledgeComesAgain() throws JMSException {
        send(outside, "acknowledged", "not acknowledged", "unseen");
        try (Connection connection = pool.factory.createConnection()) {
            Session session = connection.createSession(Session.CLIENT_ACKNOWLEDGE);
            MessageConsumer consumer = session.createConsumer(orders);
            connection.start();
            consumer.receiveNoWait();
            session.recover();
            consumer.receiveNoWait().acknowledge();
            consumer.receiveNoWait();
        }

        assertThat(drain(outside)).containsExactly("not acknowledged", "unseen");
    }

    @ParameterizedTest
    @ValueSource(ints = {JMSContext.SESSION_TRANSACTED, JMSContext.CLIENT_ACKNOWLEDGE})
    void aContextHasNoTransactionOfItsOwn(int mode) {
        try (JMSContext context = pool.factory.createContext(mode)) {
            context.createProducer().send(orders, "at once");

            assertThat(context.getSessionMode()).isEqualTo(JMSContext.AUTO_ACKNOWLEDGE);
            assertThat(drain(outside)).containsExactly("at once");
            assertThatThrownBy(context::commit).isInstanceOf(IllegalStateRuntimeException.class);
        }
    }

    @Test
    void aSessionStaysOutOfAnothersLocalTransaction() throws Exception {
        ManagedConnection shared = pool.create(null);
        Session transacted = ((Connection) shared.getConnection(null, null)).createSession(true, 0);
        Session automatic = ((Connection) shared.getConnection(null, null)).createSession();
        transacted.createProducer(orders).send(transacted.createTextMessage("uncommitted"));

        assertThatThrownBy(() -> automatic.createProducer(orders).send(automatic.createMessage()))
                .isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> shared.getLocalTransaction().begin()).isInstanceOf(ResourceException.class);
    }

    @Test
    void aTimeoutFailsTheThreadsWorkButNotItsNextUseOfThePool() throws Exception {
        pool.begin(Pool.Kind.XA);
        try (JMSContext context = pool.factory.createContext()) {
            XAResource resource = pool.enlisted.getXAResource();
            inAnotherThread(() -> {
                resource.end(pool.xid, XAResource.TMFAIL);
                resource.rollback(pool.xid);
                return null;
            });
            assertThatThrownBy(() -> context.createProducer().send(orders, "too late"))
                    .isInstanceOf(TransactionRolledBackRuntimeException.class);
        }
        pool.release();
        send(pool, "next");

        assertThat(drain(outside)).containsExactly("next");
        assertThat(pool.made).hasSize(1);
    }

    @Test
    void aConnectionThatIsTakenBackInMidBranchServesNobodyUntilThatEnds() throws Exception {
        pool.begin(Pool.Kind.XA);
        send(pool, "abandoned");
        ManagedConnection first = pool.enlisted;
        pool.release();

        send(pool, "next");
        assertThat(drain(outside)).containsExactly("next");
        assertThatThrownBy(() -> first.getConnection(null, null)).hasMessageContaining("last user");

        first.getXAResource().end(pool.xid, XAResource.TMFAIL);
        assertThat(pool.managed.matchManagedConnections(Set.of(first), null, null))
                .isSameAs(first);
    }

    @Test
    void anotherConnectionRecoversAPreparedBranch() throws Exception {
        pool.begin(Pool.Kind.XA);
        send(pool, "in doubt");
        XAResource first = pool.enlisted.getXAResource();
        first.end(pool.xid, XAResource.TMSUCCESS);
        first.prepare(pool.xid);
        pool.enlisted.destroy();

        XAResource recovery = outside.create(null).getXAResource();
        assertThat(recovery.recover(XAResource.TMSTARTRSCAN)).hasSize(1);
        recovery.commit(pool.xid, false);
        assertThat(drain(outside)).containsExactly("in doubt");
    }

    @Test
    void itsResourceCanJoinThatOfAnEndpoint() throws Exception {
        XAResource outbound = pool.create(null).getXAResource();
        try (XAConnection connection = ((ClientSource) outside.factory)
                .client(new DetentActivationSpec().check())
                .connect()) {
            XAResource inbound = connection.createXASession().getXAResource();

            assertThat(outbound.isSameRM(inbound)).isTrue();
            assertThat(inbound.isSameRM(outbound)).isTrue();
        }
    }

    @Test
    void aHandleTakesItsProducersAndConsumersToAnotherConnection() throws Exception {
        send(outside, "in");
        ManagedConnection first = pool.create(null);
        ManagedConnection second = pool.create(null);
        Connection handle = (Connection) first.getConnection(null, null);
        Session session = handle.createSession();
        MessageConsumer consumer = session.createConsumer(orders);
        MessageProducer producer = session.createProducer(orders);
        handle.start();

        second.associateConnection(handle);
        first.cleanup();
        first.destroy();
        second.getLocalTransaction().begin();
        assertThat(consumer.receiveNoWait()).isNotNull();
        producer.send(session.createTextMessage("out"));
        second.getLocalTransaction().rollback();
        handle.close();

        assertThat(drain(outside)).containsExactly("in");
        assertThat(pool.free).containsExactly(second);
    }

    private static void inAnotherThread(Callable<Void> work) throws Exception {
        inBackground(work).get();
    }
}
