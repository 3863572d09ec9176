package dev.detent.bench.client.flow;

import dev.detent.bench.client.message.Bodies;
import dev.detent.bench.client.message.Tally;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.function.ObjLongConsumer;

/** Checks and counts what one consumer of a route receives. */
public final class ConsumerCheck {
    final Route route;
    final int consumer;
    public final Tally tally;
    private final ObjLongConsumer<byte[]> progress;
    private final int batch;
    private final int selectors;
    private long count;

    /** {@code progress} is given each body, and the number so far. */
    public ConsumerCheck(Route route, int consumer, ObjLongConsumer<byte[]> progress) {
        this.route = route;
        this.consumer = consumer;
        this.progress = progress;
        tally = new Tally(route.producers(), route.size(), route.content());
        batch = route.batch();
        selectors = route.form().isSelected() ? route.consumers() : 0;
    }

    void take(Message message) throws JMSException {
        count(tally.record(message));
    }

    void take(byte[] body) {
        tally.record(body);
        count(body);
    }

    boolean isBatchComplete() {
        return count % batch == 0;
    }

    private void count(byte[] body) {
        if (selectors > 0 && Bodies.sequence(body) % selectors != consumer) {
            throw new IllegalStateException("consumer " + consumer + " got a message that its selector refuses");
        }
        progress.accept(body, ++count);
    }
}
