package dev.detent.bench.client.workload;

import dev.detent.bench.client.flow.MessageForm;
import dev.detent.bench.client.message.Tally;
import dev.detent.bench.client.round.Measurement;
import dev.detent.bench.client.round.Parameter;
import dev.detent.bench.client.round.Round;
import dev.detent.bench.client.round.Shape;
import dev.detent.bench.client.round.Workload;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.QueueBrowser;
import jakarta.jms.Session;
import java.util.Enumeration;
import java.util.List;
import java.util.concurrent.Callable;

/** Looks through a queue from end to end, again and again. The figure is messages a second. */
public record Browse(Browser browser) implements Workload {
    public interface Browser {
        /** Prepares a pass through the round's queue, which returns the number of messages that it saw. */
        Callable<Integer> open(Round round, Shape shape) throws Exception;
    }

    public static Callable<Integer> byJms(Round round, Shape shape) throws JMSException {
        Connection connection = round.connect();
        Session session = connection.createSession(Session.AUTO_ACKNOWLEDGE);
        connection.start();
        return () -> {
            Tally tally = new Tally(1, shape.get(Parameter.SIZE));
            int seen = 0;
            try (QueueBrowser browser = session.createBrowser(session.createQueue(round.destination()))) {
                for (Enumeration<?> messages = browser.getEnumeration(); messages.hasMoreElements(); seen++) {
                    tally.record((Message) messages.nextElement());
                }
            }
            Tally.audit(List.of(tally), List.of(seen));
            return seen;
        };
    }

    @Override
    public void prepare(Round round, Shape shape) throws Exception {
        new Backlog(round.destination(), MessageForm.BYTES, shape).fill(round);
    }

    @Override
    public Measurement run(Round round, Shape shape) throws Exception {
        Callable<Integer> pass = browser.open(round, shape);
        int depth = shape.get(Parameter.DEPTH);
        return round.repeat(() -> {
            int seen = pass.call();
            if (seen != depth) {
                throw new IllegalStateException("a browse saw " + seen + " of " + depth + " messages");
            }
            return seen;
        });
    }
}
