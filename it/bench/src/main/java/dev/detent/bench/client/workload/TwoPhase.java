package dev.detent.bench.client.workload;

import static jakarta.jms.DeliveryMode.PERSISTENT;

import dev.detent.bench.client.flow.Route;
import dev.detent.bench.client.flow.Senders;
import dev.detent.bench.client.message.Bodies;
import dev.detent.bench.client.message.Tally;
import dev.detent.bench.client.round.Measurement;
import dev.detent.bench.client.round.Parameter;
import dev.detent.bench.client.round.Round;
import dev.detent.bench.client.round.Shape;
import dev.detent.bench.client.round.Workload;
import dev.detent.bench.process.Waits;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** Workers each take a message from a queue of their own and put the next, in one XA branch. The figure is branches a second. */
public record TwoPhase() implements Workload {
    @Override
    public Measurement run(Round round, Shape shape) throws Exception {
        List<Route> routes = new ArrayList<>();
        List<Callable<Integer>> workers = new ArrayList<>();
        for (int worker = 0; worker < shape.get(Parameter.PRODUCERS); worker++) {
            routes.add(Route.queue(round.destination() + "-" + worker, shape));
            workers.add(new Worker(round, worker, routes.get(worker)));
        }
        long start = System.nanoTime();
        long total = round.run(workers).stream().mapToLong(Integer::longValue).sum();
        long nanos = System.nanoTime() - start;

        round.disconnect();
        for (Route route : routes) {
            route.requireNothingLeft(round);
        }
        return Measurement.rate(total, nanos);
    }

    private static final class Worker implements Callable<Integer> {
        private final Round round;
        private final int number;
        private final XASession session;
        private final MessageProducer producer;
        private final MessageConsumer consumer;
        private final Bodies bodies;
        private final Tally tally;
        private int sent;
        private int branches;

        Worker(Round round, int number, Route route) throws JMSException {
            this.round = round;
            this.number = number;
            XAConnection connection = round.connectXa();
            session = connection.createXASession();
            Destination queue = route.destination(session);
            producer = Senders.producer(session, queue, PERSISTENT);
            consumer = session.createConsumer(queue);
            bodies = new Bodies(route.size());
            tally = new Tally(1, route.size());
            connection.start();
        }

        /** The first branch only sends and the last only receives. Together they count as one. */
        @Override
        public Integer call() throws JMSException, XAException, TimeoutException {
            transact(false, true);
            while (!round.isOver()) {
                transact(true, true);
            }
            transact(true, false);
            Tally.audit(List.of(tally), List.of(sent));
            return sent;
        }

        private void transact(boolean receives, boolean sends) throws JMSException, XAException, TimeoutException {
            XAResource resource = session.getXAResource();
            Xid branch = new Branch(number, branches++);
            resource.start(branch, XAResource.TMNOFLAGS);
            if (receives) {
                Message message = consumer.receive(Round.PATIENCE.toMillis());
                if (message == null) {
                    throw Waits.timeout("a committed message", Round.PATIENCE);
                }
                tally.record(message);
            }
            if (sends) {
                producer.send(Bodies.message(session, bodies.stamped(0, sent++)));
            }
            resource.end(branch, XAResource.TMSUCCESS);
            if (resource.prepare(branch) != XAResource.XA_OK) {
                throw new IllegalStateException("a branch that did work voted read-only");
            }
            resource.commit(branch, false);
        }
    }

    private record Branch(int worker, int sequence) implements Xid {
        @Override
        public int getFormatId() {
            return 1;
        }

        @Override
        public byte[] getGlobalTransactionId() {
            return ByteBuffer.allocate(2 * Integer.BYTES)
                    .putInt(worker)
                    .putInt(sequence)
                    .array();
        }

        @Override
        public byte[] getBranchQualifier() {
            return new byte[] {1};
        }
    }
}
