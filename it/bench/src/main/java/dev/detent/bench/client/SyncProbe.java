package dev.detent.bench.client;

import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;

import dev.detent.bench.client.flow.Senders;
import dev.detent.bench.client.message.Bodies;
import dev.detent.bench.client.round.Measurement;
import dev.detent.bench.client.round.Parameter;
import dev.detent.bench.client.round.Round;
import dev.detent.bench.client.round.Shape;
import dev.detent.bench.client.round.Unit;
import dev.detent.bench.client.round.Workload;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;

/** Persistent sends, one at a time, to a queue that nobody reads, so that each needs a sync. The figure is the shortest. */
public enum SyncProbe implements Job, Workload {
    LONE_SENDS;

    public static Task of(int sends) {
        return new Task(LONE_SENDS, Shape.of(Parameter.DEPTH, sends));
    }

    @Override
    public Workload workload() {
        return this;
    }

    @Override
    public Shape shape() {
        return Shape.NONE;
    }

    @Override
    public Unit unit() {
        return Unit.MICROSECONDS;
    }

    @Override
    public Measurement run(Round round, Shape shape) throws JMSException {
        Session session = round.connect().createSession(AUTO_ACKNOWLEDGE);
        MessageProducer producer = Senders.producer(session, session.createQueue("probe"), PERSISTENT);
        Bodies bodies = new Bodies(1024);
        int sends = shape.get(Parameter.DEPTH);
        long shortest = Long.MAX_VALUE;
        for (int sent = 0; sent < sends; sent++) {
            long start = System.nanoTime();
            producer.send(Bodies.message(session, bodies.stamped(0, sent)));
            shortest = Math.min(shortest, System.nanoTime() - start);
        }
        return new Measurement(shortest / 1e3, sends);
    }
}
