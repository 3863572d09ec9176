package dev.detent.it.spring;

import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.Connection;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageListener;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.concurrent.CountDownLatch;

/** The program that runs under the agent. It passes one message in each way, on a queue of that name. */
public final class Traced {
    private static final long PATIENCE = 60_000;

    private static final class Listener extends CountDownLatch implements MessageListener {
        Listener() {
            super(1);
        }

        @Override
        public void onMessage(Message message) {
            countDown();
        }
    }

    private Traced() {}

    public static void main(String[] arguments) throws Exception {
        try (DetentConnectionFactory factory = new DetentConnectionFactory("detent:embedded:memory");
                Connection connection = factory.createConnection();
                JMSContext context = factory.createContext()) {
            connection.start();
            classic(connection, "receive").receive();
            classic(connection, "timed").receive(PATIENCE);
            classic(connection, "noWait").receiveNoWait();
            Listener listener = new Listener();
            classic(connection, "listener").setMessageListener(listener);
            listener.await();

            simplified(context, "contextReceive").receive();
            simplified(context, "contextTimed").receive(PATIENCE);
            simplified(context, "contextNoWait").receiveNoWait();
            simplified(context, "contextBody").receiveBody(String.class);
            Listener contextListener = new Listener();
            simplified(context, "contextListener").setMessageListener(contextListener);
            contextListener.await();
        }
    }

    private static MessageConsumer classic(Connection connection, String name) throws Exception {
        Session session = connection.createSession();
        Queue queue = session.createQueue(name);
        session.createProducer(queue).send(session.createTextMessage(name));
        return session.createConsumer(queue);
    }

    private static JMSConsumer simplified(JMSContext context, String name) {
        Queue queue = context.createQueue(name);
        context.createProducer().send(queue, name);
        return context.createConsumer(queue);
    }
}
