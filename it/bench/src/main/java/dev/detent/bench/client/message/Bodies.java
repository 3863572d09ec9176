package dev.detent.bench.client.message;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Pre-made random bodies. A message's body is one of them, stamped in its first bytes with its producer and sequence
 * number. Instances hold equal bytes, and each thread has its own.
 */
public final class Bodies {
    /** Room for a stamp, even in hex. */
    public static final int LEAST_SIZE = 16;

    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int VARIANTS = 8;

    private final byte[][] variants;

    public Bodies(int size) {
        variants = new byte[VARIANTS][size];
        SplittableRandom random = new SplittableRandom(size);
        for (byte[] variant : variants) {
            random.nextBytes(variant);
        }
    }

    /** The array is reused by later calls. */
    public byte[] stamped(int producer, int sequence) {
        byte[] body = variants[(producer + sequence) & (VARIANTS - 1)];
        INT.set(body, 0, producer);
        INT.set(body, Integer.BYTES, sequence);
        return body;
    }

    boolean isIntact(byte[] body) {
        return body.length == variants[0].length && Arrays.equals(body, stamped(producer(body), sequence(body)));
    }

    public static int producer(byte[] body) {
        return (int) INT.get(body, 0);
    }

    public static int sequence(byte[] body) {
        return (int) INT.get(body, Integer.BYTES);
    }

    public static BytesMessage message(Session session, byte[] body) throws JMSException {
        BytesMessage message = session.createBytesMessage();
        message.writeBytes(body);
        return message;
    }
}
