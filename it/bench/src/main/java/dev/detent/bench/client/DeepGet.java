package dev.detent.bench.client;

import jakarta.jms.JMSException;
import java.util.List;
import java.util.concurrent.Callable;

/** One requester collects its replies from behind orphans. The figure is replies a second. */
record DeepGet(ReplyQueue.Key key, int orphans) implements Workload {
    private static final String QUEUE = "bench";

    @Override
    public Unit unit() {
        return Unit.PER_SECOND;
    }

    @Override
    public void prepare(Round round) throws JMSException {
        new ReplyQueue(round, QUEUE).addOrphans(orphans);
    }

    @Override
    public Measurement run(Round round) throws Exception {
        ReplyQueue replies = new ReplyQueue(round, QUEUE);
        Callable<Integer> requester = () -> {
            int collected = 0;
            do {
                replies.collectOne(key);
                collected++;
            } while (!round.isOver());
            return collected;
        };
        long start = System.nanoTime();
        int collected = round.run(List.of(requester)).get(0);
        return new Measurement(collected * 1e9 / (System.nanoTime() - start), collected);
    }
}
