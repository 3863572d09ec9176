package dev.detent.bench.scale;

import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.Session.SESSION_TRANSACTED;

import dev.detent.bench.client.Scenario;
import dev.detent.bench.client.flow.Flow;
import dev.detent.bench.client.flow.Route;
import dev.detent.bench.client.flow.Sender;
import dev.detent.bench.client.flow.Senders;
import dev.detent.bench.client.message.Bodies;
import dev.detent.bench.client.round.Measurement;
import dev.detent.bench.client.round.Round;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.concurrent.atomic.LongAdder;

/** The work of {@link Scenario#TRANSACTED}, with some more messages sent among it to a queue that nobody reads. */
final class LingeringTraffic {

    private final int oneIn;
    private final LongAdder lingeringBytes = new LongAdder();

    /** One message lingers for each {@code oneIn} that pass. */
    LingeringTraffic(int oneIn) {
        this.oneIn = oneIn;
    }

    Measurement run(Round round) throws Exception {
        return Flow.TRANSACTED.from(this::sender).run(round, Scenario.TRANSACTED.shape());
    }

    /** The size of the lingering bodies so far, without their headers. */
    long lingeringBytes() {
        return lingeringBytes.sum();
    }

    private Sender sender(Round round, Route route) throws JMSException {
        Session session = round.connect().createSession(SESSION_TRANSACTED);
        MessageProducer passing = Senders.producer(session, route.destination(session), PERSISTENT);
        MessageProducer lingering = Senders.producer(session, session.createQueue("lingering"), PERSISTENT);
        return Senders.committing(session, route, body -> {
            passing.send(Bodies.message(session, body));
            if (Bodies.sequence(body) % oneIn == 0) {
                lingering.send(Bodies.message(session, body));
                lingeringBytes.add(body.length);
            }
        });
    }
}
