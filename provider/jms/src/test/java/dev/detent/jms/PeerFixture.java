package dev.detent.jms;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A real client connected to a {@link ScriptedPeer}. */
abstract class PeerFixture {
    final BlockingQueue<JMSException> problems = new LinkedBlockingQueue<>();
    ScriptedPeer peer;
    Connection connection;

    @BeforeEach
    void listen() throws Exception {
        peer = new ScriptedPeer();
    }

    @AfterEach
    void disconnect() throws Exception {
        peer.close();
        if (connection != null) {
            connection.close();
        }
    }

    /** Connects with reconnection off. */
    Connection connect(String query) throws JMSException {
        return connectWithReconnection(query + (query.isEmpty() ? "?" : "&") + "reconnect.timeout=0");
    }

    Connection connectWithReconnection(String query) throws JMSException {
        connection = peer.factory(query).createConnection();
        connection.setExceptionListener(problems::add);
        connection.start();
        return connection;
    }

    /** An empty transaction would end without a word to the engine. */
    static void fill(Session transacted) throws JMSException {
        transacted.createProducer(ScriptedPeer.QUEUE).send(transacted.createMessage());
    }

    static <T> Future<T> inBackground(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        new Thread(task).start();
        return task;
    }
}
