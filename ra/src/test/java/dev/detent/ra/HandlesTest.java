package dev.detent.ra;

import static dev.detent.ra.Beans.configure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.ra.outbound.AdministeredTopic;
import jakarta.jms.CompletionListener;
import jakarta.jms.Connection;
import jakarta.jms.Destination;
import jakarta.jms.IllegalStateException;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.InvalidClientIDRuntimeException;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageFormatRuntimeException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.QueueConnectionFactory;
import jakarta.jms.QueueSession;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import jakarta.resource.ResourceException;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HandlesTest extends AdapterFixture {
    private static final int REQUESTS = Integer.getInteger("reply.requests", 10_000);
    private static final CompletionListener UNUSED = new CompletionListener() {
        @Override
        public void onCompletion(Message message) {}

        @Override
        public void onException(Message message, Exception exception) {}
    };

    private final Topic prices = configure(new AdministeredTopic(), "name=prices");
    private DetentResourceAdapter adapter;
    private Pool pool;

    record Order(int number) implements Serializable {}

    @BeforeEach
    void deploy() throws ResourceException {
        adapter = adapter("url=detent:embedded:memory?limits.destinations=50&limits.consumers=5&limits.sessions=1");
        pool = pool(adapter);
    }

    @Test
    void aConnectionHasOneSessionAtATime() throws JMSException {
        try (Connection connection = pool.factory.createConnection()) {
            Session first = connection.createSession();
            assertThatThrownBy(connection::createSession).isInstanceOf(IllegalStateException.class);

            first.close();
            assertThat(connection.createSession().createMessage()).isNotNull();
            assertThatThrownBy(first::createMessage).isInstanceOf(IllegalStateException.class);
        }
    }

    @Test
    void theClassicMethodsThatJakartaEeForbidsAreRefused() throws JMSException {
        try (Connection connection = pool.factory.createConnection()) {
            Session session = connection.createSession();
            MessageConsumer consumer = session.createConsumer(orders);
            MessageProducer named = session.createProducer(orders);
            MessageProducer unnamed = session.createProducer(null);
            Message message = session.createMessage();

            assertForbidden(
                    IllegalStateException.class,
                    () -> connection.setClientID("id"),
                    connection::stop,
                    () -> connection.setExceptionListener(problem -> {}),
                    () -> connection.createConnectionConsumer(orders, null, () -> null, 1),
                    () -> connection.createSharedConnectionConsumer(prices, "s", null, () -> null, 1),
                    () -> connection.createDurableConnectionConsumer(prices, "s", null, () -> null, 1),
                    () -> connection.createSharedDurableConnectionConsumer(prices, "s", null, () -> null, 1),
                    () -> session.setMessageListener(ignored -> {}),
                    session::getMessageListener,
                    () -> consumer.setMessageListener(ignored -> {}),
                    consumer::getMessageListener,
                    () -> named.send(message, UNUSED),
                    () -> named.send(message, 2, 4, 0, UNUSED),
                    () -> unnamed.send(orders, message, UNUSED),
                    () -> unnamed.send(orders, message, 2, 4, 0, UNUSED));
            assertForbidden(IllegalStateRuntimeException.class, session::run);
        }
    }

    @Test
    void theSimplifiedMethodsThatJakartaEeForbidsAreRefused() {
        try (JMSContext context = pool.factory.createContext()) {
            assertForbidden(
                    IllegalStateRuntimeException.class,
                    () -> context.createContext(JMSContext.AUTO_ACKNOWLEDGE),
                    () -> context.setClientID("id"),
                    context::stop,
                    () -> context.setExceptionListener(problem -> {}),
                    () -> context.createConsumer(orders).setMessageListener(ignored -> {}),
                    () -> context.createProducer().setAsync(UNUSED));
        }
    }

    @Test
    void aQueueSessionHasNoTopics() throws JMSException {
        try (var connection = ((QueueConnectionFactory) pool.factory).createQueueConnection()) {
            QueueSession session = connection.createQueueSession(false, Session.AUTO_ACKNOWLEDGE);
            assertThatThrownBy(() -> session.createTopic("prices")).isInstanceOf(IllegalStateException.class);
        }
    }

    @Test
    void aClosedHandleCannotUseTheConnectionThatAnotherNowHas() throws JMSException {
        Connection closed = pool.factory.createConnection();
        Session session = closed.createSession();
        MessageProducer producer = session.createProducer(orders);
        MessageConsumer consumer = session.createConsumer(orders);
        Message message = session.createMessage();
        closed.close();
        closed.close();

        assertThat(pool.closeEvents).isOne();
        assertThat(List.<ThrowingCallable>of(closed::start, () -> producer.send(message), consumer::receiveNoWait))
                .allSatisfy(use -> assertThatThrownBy(use).hasMessageContaining("is closed"));
    }

    @Test
    void theNextHandleBeginsStopped() throws JMSException {
        assertThat(drain(pool)).isEmpty();
        send(pool, "waiting");
        try (Connection connection = pool.factory.createConnection()) {
            MessageConsumer consumer = connection.createSession().createConsumer(orders);
            assertThat(consumer.receiveNoWait()).isNull();

            connection.start();
            assertThat(consumer.receiveNoWait().getJMSDestination()).isEqualTo(orders);
        }
        assertThat(pool.made).hasSize(1);
    }

    @Test
    void cleaningUpEndsAHandleThatWasLeftWaiting() throws Exception {
        Connection forgotten = pool.factory.createConnection();
        MessageConsumer consumer = forgotten.createSession().createConsumer(orders);
        forgotten.start();
        FutureTask<Message> receive = new FutureTask<>(consumer::receive);
        Thread receiver = new Thread(receive);
        receiver.start();
        Awaitility.await().until(() -> receiver.getState() == Thread.State.TIMED_WAITING);

        pool.made.get(0).cleanup();

        assertThat(receive.get()).isNull();
        assertThatThrownBy(forgotten::createSession).hasMessageContaining("is closed");
        forgotten.close();
        assertThat(pool.closeEvents).isZero();
    }

    /** The engine allows far fewer destinations and consumers than these requests leave behind. */
    @Test
    void requestsThatNeverDeleteTheirReplyQueuesLeakNothing() throws Exception {
        try (JMSContext service = pool(adapter).factory.createContext()) {
            JMSConsumer requests = service.createConsumer(orders);
            for (int number = 0; number < REQUESTS; number++) {
                try (JMSContext client = pool.factory.createContext()) {
                    Destination replyTo =
                            number % 100 == 0 ? client.createTemporaryTopic() : client.createTemporaryQueue();
                    JMSConsumer replies = client.createConsumer(replyTo);
                    client.createProducer().setJMSReplyTo(replyTo).send(orders, "request " + number);
                    Message request = requests.receiveNoWait();
                    service.createProducer().send(request.getJMSReplyTo(), request.getBody(String.class));
                    if (number % 10 != 1) { // The others give up, and leave their reply behind too.
                        assertThat(replies.receiveBodyNoWait(String.class)).isEqualTo("request " + number);
                    }
                }
            }
        }
        assertThat(pool.made).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTemporaryQueueOutlivesItsHandleOnlyUntilTheTransactionEnds(boolean commit) throws Exception {
        Pool other = pool(adapter);
        Queue replies;
        pool.begin(Pool.Kind.XA);
        try (JMSContext context = pool.factory.createContext();
                JMSContext replier = other.factory.createContext()) {
            replies = context.createTemporaryQueue();
            replier.createProducer().send(replies, "reply");
            assertThat(context.createConsumer(replies).receiveBodyNoWait(String.class))
                    .isEqualTo("reply");
            context.createProducer().send(replies, "to itself").send(orders, "request");
        }
        pool.end(commit);

        assertThat(drain(other)).hasSize(commit ? 1 : 0);
        try (JMSContext replier = other.factory.createContext()) {
            assertThatThrownBy(() -> replier.createProducer().send(replies, "late"))
                    .isInstanceOf(InvalidDestinationRuntimeException.class);
        }
    }

    @Test
    void aPoolSharesItsClientIdUntilAHandleSubscribes() throws Exception {
        Pool named = pool(adapter, "clientID=billing");
        try (JMSContext first = named.factory.createContext();
                JMSContext second = named.factory.createContext()) {
            assertThat(second.getClientID()).isEqualTo("billing");
            first.createDurableConsumer(prices, "audit");
            second.createProducer().send(prices, "kept");
            assertThatThrownBy(() -> second.createDurableConsumer(prices, "other"))
                    .isInstanceOf(InvalidClientIDRuntimeException.class);
        }
        try (JMSContext subscriber = named.factory.createContext();
                JMSContext anonymous = pool.factory.createContext()) {
            assertThat(anonymous.createSharedDurableConsumer(prices, "audit").receiveNoWait())
                    .isNull();
            try (var consumer = subscriber.createDurableConsumer(prices, "audit")) {
                assertThat(consumer.receiveBodyNoWait(String.class)).isEqualTo("kept");
            }
            subscriber.unsubscribe("audit");
        }
        assertThat(named.made).hasSize(2);
    }

    @Test
    void aSubscriberInATransactionFreesTheClientIdWhenItEnds() throws Exception {
        Pool named = pool(adapter, "clientId=billing");
        named.begin(Pool.Kind.XA);
        try (JMSContext context = named.factory.createContext()) {
            context.createDurableConsumer(prices, "audit");
            context.createProducer().send(prices, "kept");
        }
        named.end(true);

        try (JMSContext context = pool(adapter, "clientId=billing").factory.createContext()) {
            assertThat(context.createDurableConsumer(prices, "audit").receiveBodyNoWait(String.class))
                    .isEqualTo("kept");
        }
    }

    @Test
    void eachFactoryHasItsOwnAllowList() throws ResourceException {
        try (JMSContext strict = pool.factory.createContext();
                JMSContext trusting = pool(adapter, "objectMessagePackages=com.example,dev.detent.ra")
                        .factory
                        .createContext()) {
            strict.createProducer().send(orders, new Order(17));

            try (var consumer = strict.createConsumer(orders)) {
                assertThatThrownBy(() -> consumer.receiveBodyNoWait(Order.class))
                        .isInstanceOf(MessageFormatRuntimeException.class)
                        .hasMessageContainingAll(Order.class.getName(), "object-message.packages");
            }
            assertThat(trusting.createConsumer(orders).receiveBodyNoWait(Order.class))
                    .isEqualTo(new Order(17));
        }
    }

    private static void assertForbidden(Class<?> type, ThrowingCallable... calls) {
        assertThat(calls)
                .allSatisfy(call -> assertThatThrownBy(call)
                        .isInstanceOf(type)
                        .hasMessageContaining("is not allowed in an application server"));
    }
}
