package dev.detent.it.recovery;

import static dev.detent.it.recovery.Observer.eventually;
import static dev.detent.it.recovery.Observer.next;
import static dev.detent.it.recovery.Observer.nextText;
import static dev.detent.it.recovery.Observer.send;
import static dev.detent.it.recovery.XaAssertions.assertIsRollback;
import static dev.detent.it.recovery.XaAssertions.completeEmptyBranch;
import static dev.detent.it.recovery.XaAssertions.rollBackIfKnown;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static javax.transaction.xa.XAResource.XA_OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.recovery.FrameProxy.Fault;
import dev.detent.it.recovery.FrameProxy.Point;
import dev.detent.jms.destination.DetentTopic;
import dev.detent.wire.Bounds;
import jakarta.jms.BytesMessage;
import jakarta.jms.CompletionListener;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import jakarta.jms.TransactionRolledBackException;
import jakarta.jms.XASession;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs an exchange uncut to learn its frames, then again for a cut before each frame and a cut inside it. */
class EveryFrameTest extends ProxiedEngine {
    /** Whether these frames are sent, and how many, depends on timing. Any other cut must happen. */
    private static final Set<String> PACING =
            Set.of("Credit", "SendCredit", "Confirm", "Poll", "Done for Poll", "GiveBack", "ConsumerClosed");

    private static final String[] TEXTS = {"a", "b", "c"};

    /** Connects, calls {@code arm} where the cuts are to begin, and checks the outcome. */
    private interface Exchange {
        void run(Runnable arm) throws Exception;
    }

    private int rollbacks;

    @Test
    void persistentSends() throws Exception {
        cutAtEveryFrame("Done for Send", arm -> {
            try (Connection connection = connect()) {
                arm.run();
                Session session = connection.createSession();
                for (int i = 0; i < TEXTS.length; i++) {
                    send(session, OUT, TEXTS[i]);
                    assertThat(observer.depth(OUT)).isEqualTo(i + 1);
                }
            }
            assertThat(observer.drain(OUT)).containsExactly(TEXTS);
        });
    }

    @Test
    void pipelinedSends() throws Exception {
        String[] texts = {"a", "b", "c", "d", "e", "f"};
        cutAtEveryFrame("Send", arm -> {
            try (Connection connection = connect()) {
                arm.run();
                Session session = connection.createSession();
                MessageProducer producer = session.createProducer(OUT);
                producer.setDeliveryMode(DeliveryMode.NON_PERSISTENT);
                for (String text : texts) {
                    producer.send(session.createTextMessage(text));
                }
            }
            assertThat(observer.drain(OUT)).containsExactly(texts);
        });
    }

    @Test
    void asynchronousSends() throws Exception {
        cutAtEveryFrame("Done for Send", arm -> {
            List<Object> completions = new CopyOnWriteArrayList<>();
            List<Object> sent = new ArrayList<>();
            try (Connection connection = connect()) {
                arm.run();
                Session session = connection.createSession();
                MessageProducer producer = session.createProducer(OUT);
                for (String text : TEXTS) {
                    Message message = session.createTextMessage(text);
                    sent.add(message);
                    producer.send(message, recordingInto(completions));
                }
            }
            assertThat(completions).isEqualTo(sent);
            assertThat(observer.drain(OUT)).containsExactly(TEXTS);
        });
    }

    @Test
    void aLargeSendAndReceive() throws Exception {
        byte[] body = new byte[2 * Bounds.PIECE_BYTES + 1000];
        new Random(1).nextBytes(body);
        cutAtEveryFrame("Piece for Fetch", arm -> {
            try (Connection connection = connect()) {
                arm.run();
                Session session = connection.createSession();
                BytesMessage message = session.createBytesMessage();
                message.writeBytes(body);
                session.createProducer(OUT).send(message);
                assertThat(observer.depth(OUT)).isOne();
                byte[] received = next(session.createConsumer(OUT)).getBody(byte[].class);
                assertThat(Arrays.mismatch(received, body)).isEqualTo(-1);
            }
            assertThat(observer.depth(OUT)).isZero();
        });
    }

    @Test
    void aCommitOfReceivesAndSends() throws Exception {
        cutAtEveryFrame("Done for Commit", arm -> {
            observer.put(IN, TEXTS);
            try (Connection connection = connect()) {
                arm.run();
                Session session = connection.createSession(Session.SESSION_TRANSACTED);
                MessageConsumer consumer = session.createConsumer(IN);
                try {
                    relay(session, consumer);
                    session.commit();
                } catch (TransactionRolledBackException e) {
                    assertNotRelayed();
                    relay(session, consumer);
                    session.commit();
                }
                assertRelayed();
            }
        });
        assertThat(rollbacks).as("rollbacks that were checked").isPositive();
    }

    @ParameterizedTest(name = "onePhase={0}")
    @ValueSource(booleans = {true, false})
    void anXaExchange(boolean onePhase) throws Exception {
        cutAtEveryFrame("XaResult for Xa END", arm -> {
            try (var connection = connectXa()) {
                arm.run();
                relayUntilCommitted(connection.createXASession(), onePhase);
            }
        });
        assertThat(rollbacks).as("rollbacks that were checked").isPositive();
    }

    @ParameterizedTest(name = "onePhase={0}")
    @ValueSource(booleans = {true, false})
    void anXaExchangeWhoseEndIsNotAnswered(boolean onePhase) throws Exception {
        cutAtEveryFrame("Xa END", arm -> {
            try (var connection = connectXa()) {
                XASession session = connection.createXASession();
                completeEmptyBranch(session.getXAResource(), newXid());
                arm.run();
                relayUntilCommitted(session, onePhase);
            }
        });
        assertThat(rollbacks).as("rollbacks that were checked").isPositive();
    }

    @Test
    void anAcknowledgement() throws Exception {
        cutAtEveryFrame("Done for Commit", arm -> {
            observer.put(IN, TEXTS);
            try (Connection connection = connect()) {
                arm.run();
                MessageConsumer consumer =
                        connection.createSession(Session.CLIENT_ACKNOWLEDGE).createConsumer(IN);
                Message first = next(consumer);
                assertThat(List.of(first.getBody(String.class), nextText(consumer)))
                        .containsExactly("a", "b");
                first.acknowledge();
                assertThat(observer.depth(IN)).isOne();
                assertThat(nextText(consumer)).isEqualTo("c");
            }
            assertThat(observer.drain(IN)).containsExactly("c");
        });
    }

    @Test
    void aConsumerForEachReply() throws Exception {
        cutAtEveryFrame("Done for OpenConsumer", arm -> {
            try (Connection connection = connect()) {
                Session session = connection.createSession();
                for (String text : List.of("a", "b")) {
                    Message reply = session.createTextMessage(text);
                    reply.setJMSCorrelationID(text);
                    session.createProducer(IN).send(reply);
                }
                arm.run();
                for (String text : List.of("b", "a")) {
                    try (MessageConsumer consumer = session.createConsumer(IN, "JMSCorrelationID = '" + text + "'")) {
                        assertThat(nextText(consumer)).isEqualTo(text);
                    }
                }
            }
            assertThat(observer.depth(IN)).isZero();
        });
    }

    @Test
    void automaticReceives() throws Exception {
        cutAtEveryFrame("Acknowledge", arm -> {
            observer.put(IN, TEXTS);
            try (Connection connection = connect()) {
                arm.run();
                MessageConsumer consumer = connection.createSession().createConsumer(IN);
                for (String text : TEXTS) {
                    assertThat(nextText(consumer)).isEqualTo(text);
                }
            }
            assertThat(observer.depth(IN)).isZero();
        });
    }

    @Test
    void anAutomaticListener() throws Exception {
        cutAtEveryFrame("Acknowledge", arm -> {
            observer.put(IN, TEXTS);
            List<Message> heard = new CopyOnWriteArrayList<>();
            try (Connection connection = connect()) {
                arm.run();
                connection.createSession().createConsumer(IN).setMessageListener(heard::add);
                eventually().until(() -> heard.size() >= TEXTS.length && observer.depth(IN) == 0);
            }
            assertThat(heard).map(message -> message.getBody(String.class)).containsExactly(TEXTS);
        });
    }

    @Test
    void theRestoreItself() throws Exception {
        Topic topic = new DetentTopic("prices");
        cutAtEveryFrame("Reclaimed for Reclaim", arm -> {
            observer.put(IN, "held");
            Connection named = factory().createConnection();
            named.setClientID("teller");
            try (Connection connection = started(named)) {
                Session session = connection.createSession();
                Queue temporary = session.createTemporaryQueue();
                MessageConsumer replies = session.createConsumer(temporary);
                MessageConsumer prices = session.createConsumer(topic);
                Message held = next(
                        connection.createSession(Session.CLIENT_ACKNOWLEDGE).createConsumer(IN));
                observer.put(temporary, "reply");
                observer.put(topic, "price");
                proxy.down();
                arm.run();
                proxy.up();
                send(session, OUT, "sent");
                held.acknowledge();
                assertThat(nextText(replies)).isEqualTo("reply");
                assertThat(nextText(prices)).isEqualTo("price");
                assertThat(replies.receiveNoWait()).isNull();
                assertThat(prices.receiveNoWait()).isNull();
            }
            assertThat(observer.depth(IN)).isZero();
            assertThat(observer.drain(OUT)).containsExactly("sent");
        });
    }

    /** {@code crux} is a kind of frame without which the exchange would not be the one that was meant. */
    private void cutAtEveryFrame(String crux, Exchange exchange) throws Exception {
        List<Point> frames = framesOf(exchange);
        assertThat(frames).extracting(Point::kind).contains(crux);
        for (Point frame : frames) {
            for (Fault fault : List.of(Fault.CUT_BEFORE, Fault.CUT_INSIDE)) {
                run(exchange, frame, fault);
                if (!PACING.contains(frame.kind())) {
                    assertThat(proxy.hasSprung())
                            .as("%s %s happened in %s", fault, frame, proxy.trace())
                            .isTrue();
                }
            }
        }
    }

    /** The frames that uncut runs share: a consumer that stalls in one gives back its prefetch, and gets it again. */
    private List<Point> framesOf(Exchange exchange) throws Exception {
        run(exchange, null, null);
        List<Point> frames = proxy.trace();
        for (int i = 0; i < 2; i++) {
            run(exchange, null, null);
            frames.retainAll(proxy.trace());
        }
        return frames;
    }

    private void run(Exchange exchange, Point frame, Fault fault) throws Exception {
        proxy.disarm();
        try {
            exchange.run(() -> proxy.arm(frame, fault));
            assertThat(problems).isEmpty();
        } catch (Exception | AssertionError e) {
            throw new AssertionError(fault + " " + frame + " in " + proxy.trace(), e);
        }
    }

    private static void relay(Session session, MessageConsumer consumer) throws JMSException {
        for (int i = 0; i < TEXTS.length; i++) {
            send(session, OUT, nextText(consumer));
        }
    }

    private void relayUntilCommitted(XASession session, boolean onePhase) throws Exception {
        observer.put(IN, TEXTS);
        MessageConsumer consumer = session.createConsumer(IN);
        if (!relayInBranch(session, consumer, onePhase)) {
            assertNotRelayed();
            assertThat(relayInBranch(session, consumer, onePhase)).isTrue();
        }
        assertRelayed();
        assertThat(observer.openBranches()).isEmpty();
    }

    /** Says whether the branch committed. A cut this short leaves no outcome unknown. */
    private boolean relayInBranch(XASession session, MessageConsumer consumer, boolean onePhase) throws Exception {
        XAResource resource = session.getXAResource();
        Xid xid = newXid();
        try {
            resource.start(xid, TMNOFLAGS);
            relay(session, consumer);
            resource.end(xid, TMSUCCESS);
            if (onePhase) {
                resource.commit(xid, true);
                return true;
            }
            assertThat(resource.prepare(xid)).isEqualTo(XA_OK);
        } catch (XAException e) {
            assertIsRollback(e);
            rollBackIfKnown(resource, xid);
            return false;
        }
        resource.commit(xid, false);
        return true;
    }

    private void assertRelayed() throws JMSException {
        assertThat(observer.depth(IN)).isZero();
        assertThat(observer.drain(OUT)).containsExactlyInAnyOrder(TEXTS);
    }

    private void assertNotRelayed() throws JMSException {
        rollbacks++;
        assertThat(observer.depth(IN)).isEqualTo(TEXTS.length);
        assertThat(observer.depth(OUT)).isZero();
    }

    private static CompletionListener recordingInto(List<Object> completions) {
        return new CompletionListener() {
            @Override
            public void onCompletion(Message message) {
                completions.add(message);
            }

            @Override
            public void onException(Message message, Exception exception) {
                completions.add(exception);
            }
        };
    }
}
