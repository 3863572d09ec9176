package com.example.orders;

import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import java.util.List;
import java.util.function.Consumer;

/** Puts orders on a queue, and takes them off again. */
public class Orders {
    private static final String QUEUE = "orders";

    private final ConnectionFactory factory;

    public Orders(ConnectionFactory factory) {
        this.factory = factory;
    }

    public static void main(String[] args) {
        String url = args.length > 0 ? args[0] : "detent://127.0.0.1:7414";
        try (DetentConnectionFactory factory = new DetentConnectionFactory(url)) {
            Orders orders = new Orders(factory);
            orders.place(List.of("10 bolts", "25 washers"));
            orders.fulfil(order -> System.out.println("Shipping " + order));
        }
    }

    /** Places all of the orders, or none. Once it returns, they are on the engine's disk. */
    public void place(List<String> orders) {
        try (JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            Queue queue = context.createQueue(QUEUE);
            for (String order : orders) {
                context.createProducer().send(queue, order);
            }
            context.commit();
        }
    }

    /** Hands each waiting order to the warehouse. If that throws, the order stays on the queue. */
    public void fulfil(Consumer<String> warehouse) {
        try (JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED);
                JMSConsumer consumer = context.createConsumer(context.createQueue(QUEUE))) {
            String order;
            while ((order = consumer.receiveBodyNoWait(String.class)) != null) {
                warehouse.accept(order);
                context.commit();
            }
        }
    }
}
