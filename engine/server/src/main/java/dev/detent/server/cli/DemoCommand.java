package dev.detent.server.cli;

import dev.detent.jms.DetentConnectionFactory;
import dev.detent.logging.Logging;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "demo", description = "Send and receive on an embedded engine, leaving nothing behind.")
final class DemoCommand implements Callable<Integer> {
    private static final String URL = "detent:embedded:memory";
    private static final List<String> ORDERS = List.of("10 bolts", "25 washers", "1 chronometer");

    @Override
    public Integer call() throws JMSException {
        Logging.showWarningsOnly();
        try (DetentConnectionFactory factory = new DetentConnectionFactory(URL);
                Connection connection = factory.createConnection()) {
            Output.line("Connected to " + URL);
            Session session = connection.createSession();
            Queue queue = session.createQueue("orders");
            MessageProducer producer = session.createProducer(queue);
            for (String order : ORDERS) {
                producer.send(session.createTextMessage(order));
                Output.line("Sent to orders:       " + order);
            }
            MessageConsumer consumer = session.createConsumer(queue);
            connection.start();
            for (Message order = consumer.receiveNoWait(); order != null; order = consumer.receiveNoWait()) {
                Output.line("Received from orders: " + order.getBody(String.class));
            }
        }
        String detent = Text.line(System.getProperty("detent.launcher", "detent"));
        Output.line("\nNext, run `" + detent + " start`, and in another terminal:");
        Output.line("  " + detent + " send --queue orders hello");
        Output.line("  " + detent + " receive --queue orders");
        return Exit.DONE.code;
    }
}
