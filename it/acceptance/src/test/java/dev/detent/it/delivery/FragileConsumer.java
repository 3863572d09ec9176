package dev.detent.it.delivery;

import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Session;

/** A process that prints each message, and dies of one. Its arguments are a URL and a session mode. */
final class FragileConsumer {
    static final String POISON = "poison";

    private FragileConsumer() {}

    public static void main(String[] args) throws Exception {
        Connection connection = new DetentConnectionFactory(args[0]).createConnection();
        Session session = connection.createSession(Integer.parseInt(args[1]));
        session.createConsumer(session.createQueue("orders")).setMessageListener(message -> {
            try {
                String text = message.getBody(String.class);
                System.out.println(text);
                if (text.equals(POISON)) {
                    Runtime.getRuntime().halt(1);
                }
                if (session.getTransacted()) {
                    session.commit();
                }
            } catch (JMSException e) {
                throw new IllegalStateException(e);
            }
        });
        connection.start();
        System.in.readAllBytes(); // So that it ends with the test's JVM at the latest.
        Runtime.getRuntime().halt(0);
    }
}
