package dev.detent.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** Feeds a reader seeded garbage and damaged samples. */
public final class Damage {
    private static final int ROUNDS = 30_000;
    private static final byte[] EDGES = {0, 1, 0x7F, (byte) 0x80, -1};

    private Damage() {}

    /** Fails if the reader throws anything but {@link MalformedException}, or takes all or none of the input. */
    public static void assertOnlyMalformed(List<byte[]> samples, Consumer<byte[]> reader) {
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < ROUNDS; round++) {
            byte[] bytes = damage(samples.get(random.nextInt(samples.size())), random);
            try {
                reader.accept(bytes);
            } catch (MalformedException expected) {
                refused++;
            } catch (RuntimeException e) {
                throw new AssertionError("Reading " + Arrays.toString(bytes), e);
            }
        }
        assertThat(refused).isStrictlyBetween(0, ROUNDS);
    }

    private static byte[] damage(byte[] sample, Random random) {
        byte[] bytes = sample.clone();
        int at = random.nextInt(bytes.length);
        switch (random.nextInt(5)) {
            case 0 -> random.nextBytes(bytes);
            case 1 -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
            case 2 -> bytes[at] = EDGES[random.nextInt(EDGES.length)];
            case 3 -> Arrays.fill(bytes, at, Math.min(bytes.length, at + random.nextInt(11)), (byte) -1);
            default -> bytes = Arrays.copyOf(bytes, random.nextInt(bytes.length + 4));
        }
        return bytes;
    }
}
