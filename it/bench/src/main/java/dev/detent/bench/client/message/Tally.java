package dev.detent.bench.client.message;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** What one consumer received: it checks every byte, and keeps a bit for each message. Not shared between threads. */
public final class Tally {
    private final Bodies bodies;
    private final Content content;
    private final BitSet[] seenByProducer;

    public Tally(int producers, int bodySize) {
        this(producers, bodySize, new Contents.Bytes(bodySize));
    }

    public Tally(int producers, int bodySize, Content content) {
        bodies = new Bodies(bodySize);
        this.content = content;
        seenByProducer = Stream.generate(BitSet::new).limit(producers).toArray(BitSet[]::new);
    }

    /** Returns the body, in an array that the next call may reuse. */
    public byte[] record(Message message) throws JMSException {
        byte[] body = content.read(message);
        record(body);
        return body;
    }

    public void record(byte[] body) {
        int producer = Bodies.producer(body);
        int sequence = Bodies.sequence(body);
        if (producer < 0 || producer >= seenByProducer.length || sequence < 0 || !bodies.isIntact(body)) {
            throw fault(producer, sequence, "arrived damaged");
        }
        BitSet seen = seenByProducer[producer];
        if (seen.get(sequence)) {
            throw fault(producer, sequence, "arrived twice");
        }
        seen.set(sequence);
    }

    /** Checks that these consumers, between them, got each message once. {@code sent} has a count for each producer. */
    public static void audit(List<Tally> audience, List<Integer> sent) {
        for (int producer = 0; producer < sent.size(); producer++) {
            BitSet all = new BitSet();
            for (Tally tally : audience) {
                BitSet seen = tally.seenByProducer[producer];
                if (all.intersects(seen)) {
                    all.and(seen);
                    throw fault(producer, all.nextSetBit(0), "arrived twice");
                }
                all.or(seen);
            }
            int count = sent.get(producer);
            if (all.nextClearBit(0) < count) {
                throw fault(producer, all.nextClearBit(0), "never arrived");
            }
            if (all.length() > count) {
                throw fault(producer, all.nextSetBit(count), "was never sent");
            }
        }
    }

    private static IllegalStateException fault(int producer, int sequence, String what) {
        return new IllegalStateException("message " + sequence + " of producer " + producer + " " + what);
    }
}
