package dev.detent.bench.client;

import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;

import dev.detent.bench.process.Waits;
import jakarta.jms.Connection;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.DoubleStream;

/** One request at a time, echoed by a listener to a temporary queue. The figure is the median time to the reply. */
record RoundTrip(int bodySize) implements Workload {
    private static final Route REQUESTS = Route.queue(1, 1);

    @Override
    public Unit unit() {
        return Unit.MICROSECONDS;
    }

    @Override
    public Measurement run(Round round) throws Exception {
        Tally requests = new Tally(1, bodySize);
        Tally replies = new Tally(1, bodySize);
        startResponder(round, requests);
        double[] micros = round.run(List.of(requester(round, replies))).get(0);
        round.disconnect();
        Tally.audit(List.of(requests), List.of(micros.length));
        Tally.audit(List.of(replies), List.of(micros.length));
        return new Measurement(Median.of(Arrays.stream(micros)), 2L * micros.length);
    }

    private static void startResponder(Round round, Tally requests) throws JMSException {
        Connection connection = round.connect();
        Session session = connection.createSession(AUTO_ACKNOWLEDGE);
        // Not one producer without a destination: Artemis's asks the broker about the address before a reply.
        Map<Destination, MessageProducer> producers = new HashMap<>();
        session.createConsumer(REQUESTS.destination(session)).setMessageListener(request -> {
            try {
                Destination replyTo = request.getJMSReplyTo();
                MessageProducer producer = producers.get(replyTo);
                if (producer == null) {
                    producer = Senders.producer(session, replyTo, NON_PERSISTENT);
                    producers.put(replyTo, producer);
                }
                producer.send(Senders.message(session, requests.record(request)));
            } catch (JMSException | RuntimeException e) {
                round.fail(e);
            }
        });
        connection.start();
    }

    private Callable<double[]> requester(Round round, Tally replies) throws JMSException {
        Connection connection = round.connect();
        Session session = connection.createSession(AUTO_ACKNOWLEDGE);
        MessageProducer producer = Senders.producer(session, REQUESTS.destination(session), NON_PERSISTENT);
        Queue replyTo = session.createTemporaryQueue();
        MessageConsumer consumer = session.createConsumer(replyTo);
        connection.start();
        Bodies bodies = new Bodies(bodySize);
        return () -> {
            DoubleStream.Builder micros = DoubleStream.builder();
            int sent = 0;
            do {
                long start = System.nanoTime();
                Message request = Senders.message(session, bodies.stamped(0, sent++));
                request.setJMSReplyTo(replyTo);
                producer.send(request);
                Message reply = consumer.receive(Round.PATIENCE.toMillis());
                micros.add((System.nanoTime() - start) / 1e3);
                if (reply == null) {
                    throw Waits.timeout("a reply", Round.PATIENCE);
                }
                replies.record(reply);
            } while (!round.isOver());
            return micros.build().toArray();
        };
    }
}
