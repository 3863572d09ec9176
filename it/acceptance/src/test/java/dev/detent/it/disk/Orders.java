package dev.detent.it.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.it.fixtures.Run;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.jms.destination.DetentQueue;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.ResourceAllocationRuntimeException;

/** Numbered messages on one queue. Each confirmed one must come back once and in order, and no other. */
final class Orders implements AutoCloseable {
    static final Queue QUEUE = new DetentQueue("orders");

    private static final int BATCH = 20;

    private final DetentConnectionFactory factory;
    private final String body;
    private int confirmed;
    private int drained;

    Orders(String addresses, int bodyBytes) {
        factory = new DetentConnectionFactory("detent://" + addresses + "?sib.trm.linger=60");
        body = "x".repeat(bodyBytes);
    }

    DetentConnectionFactory factory() {
        return factory;
    }

    /** Sends so many transactions. */
    void send(int transactions) {
        try (JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            for (int i = 0; i < transactions; i++) {
                for (int number = confirmed; number < confirmed + BATCH; number++) {
                    context.createProducer().setProperty("number", number).send(QUEUE, body);
                }
                context.commit();
                confirmed += BATCH;
            }
        }
    }

    /** A call that hung would end with another reason. */
    void sendUntilRefused() {
        assertThatThrownBy(() -> send(Integer.MAX_VALUE)).hasMessageContaining("store is full");
    }

    void assertRefused() {
        try (JMSContext context = factory.createContext()) {
            assertThatThrownBy(() -> context.createProducer().send(QUEUE, body))
                    .isInstanceOf(ResourceAllocationRuntimeException.class)
                    .hasMessageContaining("store is full");
        }
    }

    void drain(int count, int mode) throws JMSException {
        try (JMSContext context = factory.createContext(mode)) {
            JMSConsumer consumer = context.createConsumer(QUEUE);
            for (int end = drained + count; drained < end; drained++) {
                assertThat(consumer.receive(Run.PATIENCE.toMillis()).getIntProperty("number"))
                        .isEqualTo(drained);
            }
            if (drained == confirmed) {
                assertThat(consumer.receiveNoWait()).isNull();
            }
            if (context.getTransacted()) {
                context.commit();
            } else {
                context.acknowledge();
            }
        }
    }

    void drain() throws JMSException {
        drain(confirmed - drained, JMSContext.AUTO_ACKNOWLEDGE);
    }

    /** After an administrator has cleared the queue. */
    void forgetAll() {
        drained = confirmed;
    }

    @Override
    public void close() {
        factory.close();
    }
}
