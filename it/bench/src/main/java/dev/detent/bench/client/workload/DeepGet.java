package dev.detent.bench.client.workload;

import dev.detent.bench.client.round.Measurement;
import dev.detent.bench.client.round.Parameter;
import dev.detent.bench.client.round.Round;
import dev.detent.bench.client.round.Shape;
import dev.detent.bench.client.round.Workload;
import jakarta.jms.JMSException;

/** One requester collects its replies from behind orphans. The figure is replies a second. */
public record DeepGet(ReplyQueue.Key key) implements Workload {
    @Override
    public void prepare(Round round, Shape shape) throws JMSException {
        replies(round, shape).addOrphans(shape.get(Parameter.DEPTH));
    }

    @Override
    public Measurement run(Round round, Shape shape) throws Exception {
        ReplyQueue replies = replies(round, shape);
        return round.repeat(() -> {
            replies.collectOne(key);
            return 1;
        });
    }

    private static ReplyQueue replies(Round round, Shape shape) throws JMSException {
        return new ReplyQueue(round, round.destination(), shape.get(Parameter.SIZE));
    }
}
