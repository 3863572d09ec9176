package dev.detent.ra;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import java.io.Serializable;
import java.util.function.Predicate;

/** Code for a class loader of its own. It sends itself an object of its own class. */
public final class Application implements Predicate<ConnectionFactory> {
    record Order(int number) implements Serializable {}

    @Override
    public boolean test(ConnectionFactory factory) {
        try (JMSContext context = factory.createContext()) {
            Queue queue = context.createQueue("orders");
            context.createProducer().send(queue, new Order(17));
            return context.createConsumer(queue).receiveBodyNoWait(Order.class).number() == 17;
        }
    }
}
