package dev.detent.bench.client;

import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.LongAdder;

/** The work of {@link Scenario#TRANSACTED}, but with all of the sending before any of the receiving. */
public final class Pile {
    private static final Route ROUTE = new Route("pile", "pile", false, 2, 2);
    private static final int BODY_SIZE = 1024;

    private final List<Integer> shares;

    public Pile(int messages) {
        shares = List.of(messages / 2, messages - messages / 2);
    }

    public void fill(Round round) throws JMSException, InterruptedException, ExecutionException {
        List<Callable<Integer>> producers = new ArrayList<>();
        for (int producer = 0; producer < shares.size(); producer++) {
            producers.add(producer(Senders.transacted(round, ROUTE), producer));
        }
        round.runToTheEnd(producers);
        round.disconnect();
    }

    /** Runs {@code first} once a message has come. Throws if any was lost, doubled or damaged. */
    public void drain(Round round, Runnable first) throws JMSException, InterruptedException, TimeoutException {
        LongAdder consumed = new LongAdder();
        List<Receiver> receivers = new ArrayList<>();
        for (int consumer = 0; consumer < ROUTE.consumers(); consumer++) {
            Tally tally = new Tally(shares.size(), BODY_SIZE);
            Receiver receiver = new Receiver(round, Session.SESSION_TRANSACTED, tally, count -> consumed.increment());
            receiver.listen(ROUTE);
            receivers.add(receiver);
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
        Tally.audit(receivers.stream().map(Receiver::tally).toList(), shares);
    }

    public void requireNothingLeft(Round round) throws JMSException {
        round.requireNothingLeft(ROUTE);
        round.disconnect();
    }

    private Callable<Integer> producer(Sender sender, int producer) {
        Bodies bodies = new Bodies(BODY_SIZE);
        return () -> {
            for (int sent = 0; sent < shares.get(producer); sent++) {
                sender.send(bodies.stamped(producer, sent));
            }
            sender.finish();
            return shares.get(producer);
        };
    }
}
