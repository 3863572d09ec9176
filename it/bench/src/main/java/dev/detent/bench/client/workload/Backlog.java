package dev.detent.bench.client.workload;

import dev.detent.bench.client.flow.ConsumerCheck;
import dev.detent.bench.client.flow.MessageForm;
import dev.detent.bench.client.flow.Receiver;
import dev.detent.bench.client.flow.Receivers;
import dev.detent.bench.client.flow.Route;
import dev.detent.bench.client.flow.Sender;
import dev.detent.bench.client.flow.Senders;
import dev.detent.bench.client.message.Bodies;
import dev.detent.bench.client.message.Tally;
import dev.detent.bench.client.round.Parameter;
import dev.detent.bench.client.round.Round;
import dev.detent.bench.client.round.Shape;
import jakarta.jms.JMSException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/** Transacted sends and receives, with all of the sending before any of the receiving. */
public final class Backlog {
    private final Route route;
    private final List<Integer> shares;

    public Backlog(String queue, MessageForm form, Shape shape) {
        route = new Route(
                queue, Route.Kind.QUEUE, form, Shape.transacted(1, 1, 1024).overriddenBy(shape));
        int messages = shape.get(Parameter.DEPTH);
        shares = IntStream.range(0, route.producers())
                .mapToObj(producer -> (messages + producer) / route.producers())
                .toList();
    }

    public void fill(Round round) throws JMSException, InterruptedException, ExecutionException {
        List<Callable<Integer>> producers = new ArrayList<>();
        for (int producer = 0; producer < shares.size(); producer++) {
            producers.add(producer(Senders.transacted(round, route), producer));
        }
        round.runToTheEnd(producers);
        round.disconnect();
    }

    /** Runs {@code first} once a message has come. Throws if any was lost, doubled or damaged. */
    public void drain(Round round, Runnable first) throws JMSException, InterruptedException, TimeoutException {
        LongAdder consumed = new LongAdder();
        List<Tally> tallies = new ArrayList<>();
        List<Receiver> receivers = new ArrayList<>();
        for (int consumer = 0; consumer < route.consumers(); consumer++) {
            ConsumerCheck check = new ConsumerCheck(route, consumer, (body, count) -> consumed.increment());
            tallies.add(check.tally);
            receivers.add(Receivers.transacted(round, check));
        }
        round.await("the first message", () -> consumed.sum() > 0);
        first.run();
        long total = shares.stream().mapToLong(Integer::longValue).sum();
        while (consumed.sum() < total) {
            long goal = Math.min(total, consumed.sum() + 100_000);
            round.await(goal + " messages to arrive", () -> consumed.sum() >= goal);
        }
        for (Receiver receiver : receivers) {
            receiver.finish();
        }
        round.disconnect();
        Tally.audit(tallies, shares);
    }

    public void requireNothingLeft(Round round) throws JMSException {
        route.requireNothingLeft(round);
        round.disconnect();
    }

    private Callable<Integer> producer(Sender sender, int producer) {
        Bodies bodies = new Bodies(route.size());
        return () -> {
            for (int sent = 0; sent < shares.get(producer); sent++) {
                sender.send(bodies.stamped(producer, sent));
            }
            sender.finish();
            return shares.get(producer);
        };
    }
}
