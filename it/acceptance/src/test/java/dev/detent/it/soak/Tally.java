package dev.detent.it.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import java.util.concurrent.atomic.AtomicLong;

/** Numbers the messages of one sender, and insists that each arrives once and in order. */
final class Tally {
    static final AtomicLong DUE = new AtomicLong();
    static final AtomicLong RECEIVED = new AtomicLong();

    private static final String NUMBER = "number";
    private static final String TEXT = "x".repeat(500);

    private long sent;
    private long received;

    /** The next message, of each type in turn. */
    Message next(JMSContext context) throws JMSException {
        return next(
                switch ((int) (sent % 5)) {
                    case 0 -> context.createBytesMessage();
                    case 1 -> context.createMapMessage();
                    case 2 -> context.createStreamMessage();
                    case 3 -> context.createObjectMessage(TEXT);
                    default -> context.createTextMessage(TEXT);
                });
    }

    Message next(Message message) throws JMSException {
        message.setLongProperty(NUMBER, sent++);
        DUE.incrementAndGet();
        return message;
    }

    void send(JMSContext context, JMSProducer producer, Destination to, int count) throws JMSException {
        for (int i = 0; i < count; i++) {
            producer.send(to, next(context));
        }
    }

    void send(JMSContext context, Destination to, int count) throws JMSException {
        send(context, context.createProducer(), to, count);
    }

    /** Receives the next message, for good. */
    Message take(JMSConsumer consumer) throws JMSException {
        return count(consumer.receive(Run.PATIENCE.toMillis()));
    }

    /** Receives all that is outstanding but the newest. */
    void takeAllBut(int newest, JMSConsumer consumer) throws JMSException {
        while (sent - received > newest) {
            take(consumer);
        }
    }

    void takeAll(JMSConsumer consumer) throws JMSException {
        takeAllBut(0, consumer);
    }

    /** Receives the next message, which the caller will give back. */
    void peek(JMSConsumer consumer) throws JMSException {
        check(consumer.receive(Run.PATIENCE.toMillis()));
    }

    Message count(Message message) throws JMSException {
        check(message);
        received++;
        RECEIVED.incrementAndGet();
        return message;
    }

    private void check(Message message) throws JMSException {
        assertThat(message).as("message %d", received).isNotNull();
        assertThat(message.getLongProperty(NUMBER)).isEqualTo(received);
    }
}
