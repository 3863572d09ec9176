package dev.detent.bench.client;

import jakarta.jms.JMSException;

/** One requester collects its replies from behind orphans. The figure is replies a second. */
record DeepGet(ReplyQueue.Key key) implements Workload {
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
