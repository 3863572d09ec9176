package dev.detent.bench.client.flow;

import dev.detent.bench.client.message.Bodies;
import dev.detent.bench.client.message.Tally;
import dev.detent.bench.client.round.Measurement;
import dev.detent.bench.client.round.Round;
import dev.detent.bench.client.round.Shape;
import dev.detent.bench.client.round.Workload;
import jakarta.jms.JMSException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Producers send as fast as they can to consumers. The figure is deliveries a second. */
public record Flow(Route.Kind kind, MessageForm form, Sender.Factory senders, Receiver.Factory receivers)
        implements Workload {
    public static final Flow STREAM =
            new Flow(Route.Kind.QUEUE, MessageForm.BYTES, Senders::nonPersistent, Receivers::automatic);
    public static final Flow BLOCKING = STREAM.from(Senders::persistent);
    public static final Flow TRANSACTED = STREAM.from(Senders::transacted).to(Receivers::transacted);

    /** When producers send. */
    interface Pace {
        /** Waits until the producer's next message is due, or returns false if there is none. */
        boolean awaitTurn(int producer, int sent);

        /** Called by the consumers. */
        default void arrived(byte[] body) {}
    }

    public Flow through(Route.Kind other) {
        return new Flow(other, form, senders, receivers);
    }

    public Flow of(MessageForm other) {
        return new Flow(kind, other, senders, receivers);
    }

    public Flow from(Sender.Factory other) {
        return new Flow(kind, form, other, receivers);
    }

    public Flow to(Receiver.Factory other) {
        return new Flow(kind, form, senders, other);
    }

    @Override
    public Measurement run(Round round, Shape shape) throws Exception {
        return run(round, shape, (producer, sent) -> sent == 0 || !round.isOver());
    }

    Measurement run(Round round, Shape shape, Pace pace) throws Exception {
        Route route = new Route(round.destination(), kind, form, shape);
        Window window = new Window(route);
        List<Tally> tallies = new ArrayList<>();
        List<Receiver> open = new ArrayList<>();
        for (int number = 0; number < route.consumers(); number++) {
            int consumer = number;
            ConsumerCheck check = new ConsumerCheck(route, consumer, (body, count) -> {
                pace.arrived(body);
                window.afterConsume(consumer, count);
            });
            tallies.add(check.tally);
            open.add(receivers.open(round, check));
        }
        List<Callable<Integer>> producers = new ArrayList<>();
        for (int producer = 0; producer < route.producers(); producer++) {
            producers.add(producer(round, route, window, pace, producer));
        }

        long start = System.nanoTime();
        List<Integer> sent = round.run(producers);
        long total = sent.stream().mapToLong(Integer::longValue).sum();
        round.await("all " + total + " messages to arrive", () -> window.consumed() >= total);
        for (Receiver receiver : open) {
            receiver.finish();
        }
        long nanos = System.nanoTime() - start;

        round.disconnect();
        List<List<Tally>> audiences = route.audiences(tallies);
        audiences.forEach(audience -> Tally.audit(audience, sent));
        route.requireNothingLeft(round);
        return Measurement.rate(total * audiences.size(), nanos);
    }

    private Callable<Integer> producer(Round round, Route route, Window window, Pace pace, int producer)
            throws JMSException {
        Sender sender = senders.open(round, route);
        Bodies bodies = new Bodies(route.size());
        return () -> {
            int sent = 0;
            while (pace.awaitTurn(producer, sent)) {
                window.beforeSend(sent);
                sender.send(bodies.stamped(producer, sent++));
            }
            sender.finish();
            return sent;
        };
    }
}
