package dev.detent.jms;

import static dev.detent.jms.ScriptedPeer.INCARNATION;
import static dev.detent.jms.ScriptedPeer.QUEUE;
import static dev.detent.jms.ScriptedPeer.STORE;
import static org.awaitility.Awaitility.await;

import dev.detent.wire.Parcel;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.frame.Response.Welcome.Past;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** A client that reconnects to its {@link ScriptedPeer}, with one session. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class OutageFixture extends PeerFixture {
    interface Action {
        void run() throws Exception;
    }

    Session session;
    MessageConsumer consumer;

    /** Closing before the peer has gone spares the wait for it to come back. */
    @AfterEach
    void leave() throws JMSException {
        if (connection != null) {
            connection.close();
        }
    }

    void open(int mode, String query) throws JMSException {
        session = connectWithReconnection(query).createSession(mode);
    }

    void consume(int mode) throws JMSException {
        open(mode, "");
        consumer = session.createConsumer(QUEUE);
    }

    void send(String text, int deliveryMode) throws JMSException {
        session.createProducer(QUEUE).send(session.createTextMessage(text), deliveryMode, 4, 0);
    }

    /** Receives once, sending the frames when the client asks. */
    Message receive(Response... frames) throws Exception {
        Future<Message> message = inBackground(consumer::receive);
        peer.next(Request.Credit.class);
        peer.send(frames);
        return message.get();
    }

    static Response.Deliver entry(long key) throws JMSException {
        return entry(key, 1, true, 0);
    }

    static Response.Deliver entry(long key, int count, boolean durable, long settled) throws JMSException {
        return new Response.Deliver(
                1, 0, settled, durable, 0, new Parcel(key, count, 0, ScriptedPeer.encode("m" + key)));
    }

    /** Welcomes the client as the same engine, at which these calls took effect. */
    void comeBack(Long... completed) throws Exception {
        comeBackAs(STORE, INCARNATION, new Past(List.of(completed), 0));
    }

    void comeBackRestarted() throws Exception {
        comeBackAs(STORE, INCARNATION + 1, new Past(List.of(), 0));
    }

    void comeBackAs(String store, long incarnation, Past past) throws Exception {
        peer.welcome(store, incarnation, past);
        peer.next(Request.Restored.class);
    }

    /** Starts an action, and cuts the connection when the peer has its request. Returns with the client waiting. */
    <T extends Request> Interrupted<T> cutDuring(Class<T> type, Action action) throws Exception {
        int before = peer.seen(type).size();
        peer.ignore(type);
        Future<?> outcome = start(action);
        await().until(() -> peer.seen(type).size() > before);
        T request = peer.seen(type).get(before);
        peer.cut();
        peer.answer(type);
        return new Interrupted<>(request, outcome);
    }

    record Interrupted<T extends Request>(T request, Future<?> outcome) {}

    static Future<?> start(Action action) {
        return inBackground(() -> {
            action.run();
            return null;
        });
    }

    /** Returns once the peer has all that the client wrote before. */
    void roundTrip() throws JMSException {
        connection.createSession().close();
    }
}
