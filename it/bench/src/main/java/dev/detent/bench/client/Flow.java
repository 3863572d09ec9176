package dev.detent.bench.client;

import jakarta.jms.JMSException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Producers send as fast as they can to listeners. The figure is deliveries a second. */
record Flow(Route route, int bodySize, Sender.Factory senders, int consumerSessionMode) implements Workload {
    @Override
    public Unit unit() {
        return Unit.PER_SECOND;
    }

    @Override
    public Measurement run(Round round) throws Exception {
        Window window = new Window(route, bodySize);
        List<Receiver> receivers = new ArrayList<>();
        for (int consumer = 0; consumer < route.consumers(); consumer++) {
            receivers.add(receiver(round, window, consumer));
        }
        List<Callable<Integer>> producers = new ArrayList<>();
        for (int producer = 0; producer < route.producers(); producer++) {
            producers.add(producer(round, window, producer));
        }

        long start = System.nanoTime();
        List<Integer> sent = round.run(producers);
        long total = sent.stream().mapToLong(Integer::longValue).sum();
        round.await("all " + total + " messages to arrive", () -> window.consumed() >= total);
        for (Receiver receiver : receivers) {
            receiver.finish();
        }
        double seconds = (System.nanoTime() - start) / 1e9;

        round.disconnect();
        List<List<Tally>> audiences =
                route.audiences(receivers.stream().map(Receiver::tally).toList());
        audiences.forEach(audience -> Tally.audit(audience, sent));
        round.requireNothingLeft(route);
        long deliveries = total * audiences.size();
        return new Measurement(deliveries / seconds, deliveries);
    }

    private Receiver receiver(Round round, Window window, int consumer) throws JMSException {
        Tally tally = new Tally(route.producers(), bodySize);
        Receiver receiver =
                new Receiver(round, consumerSessionMode, tally, count -> window.afterConsume(consumer, count));
        receiver.listen(route);
        return receiver;
    }

    private Callable<Integer> producer(Round round, Window window, int producer) throws JMSException {
        Sender sender = senders.open(round, route);
        Bodies bodies = new Bodies(bodySize);
        return () -> {
            int sent = 0;
            do {
                window.beforeSend(sent);
                sender.send(bodies.stamped(producer, sent++));
            } while (!round.isOver());
            sender.finish();
            return sent;
        };
    }
}
