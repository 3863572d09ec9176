package dev.detent.bench.client.message;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.util.HexFormat;
import java.util.SplittableRandom;

/** A text as long as the body that it stands for: the body's stamp in hex, and then pre-made letters. */
public final class Texts implements Content {
    private static final HexFormat HEX = HexFormat.of();

    private final Bodies bodies;
    private final String letters;

    public Texts(int size) {
        bodies = new Bodies(size);
        int[] random = new SplittableRandom(size)
                .ints(size - Bodies.LEAST_SIZE, 'a', 'z' + 1)
                .toArray();
        letters = new String(random, 0, random.length);
    }

    public String text(byte[] body) {
        return HEX.formatHex(body, 0, Bodies.LEAST_SIZE / 2) + letters;
    }

    public byte[] body(String text) {
        if (text.length() < Bodies.LEAST_SIZE || !letters.equals(text.substring(Bodies.LEAST_SIZE))) {
            throw new IllegalStateException("a text arrived damaged");
        }
        byte[] stamp = HEX.parseHex(text, 0, Bodies.LEAST_SIZE);
        return bodies.stamped(Bodies.producer(stamp), Bodies.sequence(stamp));
    }

    @Override
    public Message write(Session session, byte[] body) throws JMSException {
        return session.createTextMessage(text(body));
    }

    @Override
    public byte[] read(Message message) throws JMSException {
        return body(((TextMessage) message).getText());
    }
}
