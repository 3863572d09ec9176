package dev.detent.core.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessageIndexTest {
    private static final int SEGMENTS = 5;

    private record Known(long position, long weight, boolean cached, boolean durable) {}

    private final MessageIndex index = new MessageIndex(new Footprint());
    private final TreeMap<Long, Known> model = new TreeMap<>();
    private long vacated;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void itsTotalsAreTheSumsOfItsRows(long seed) {
        Random random = new Random(seed);
        for (long step = 1; step <= 3000; step++) {
            Long number = model.ceilingKey(random.nextLong(step));
            long position = (random.nextLong(1, SEGMENTS + 1) << 32) + step;
            if (number == null || random.nextInt(4) == 0) {
                boolean durable = random.nextBoolean();
                long home = durable ? position : StoredMessage.NOWHERE;
                index.add(step, home, random.nextInt(1000), 0, 0, StoredMessage.NO_GROUP);
                model.put(step, new Known(home, MessageIndex.weightOf(index.get(step)), false, durable));
            } else {
                change(number, random.nextInt(4), position);
            }
            long segment = random.nextLong(1, SEGMENTS + 1);
            assertThat(index.liveBytes(segment)).isEqualTo(sum(known -> known.position >>> 32 == segment));
            assertThat(index.cachedBytes()).isEqualTo(sum(Known::cached));
            assertThat(index.vacatedBytes()).isEqualTo(vacated);
            assertThat(index.size()).isEqualTo(model.size());
        }
    }

    @Test
    void countsALargeBodyTwiceInMemoryAndOnceInTheLog() {
        byte[] body = new byte[1 << 20];
        index.add(1, 1L << 32, body.length, 0, 0, StoredMessage.NO_GROUP);
        index.cache(index.get(1), body);
        assertThat(index.cachedBytes()).isEqualTo(2 * index.liveBytes(1));

        index.evict(index.get(1));
        assertThat(index.cachedBytes()).isZero();
    }

    private void change(long number, int choice, long position) {
        StoredMessage message = index.get(number);
        Known was = model.get(number);
        assertThat(new Known(
                        message.position(),
                        MessageIndex.weightOf(message),
                        message.cachedBody() != null,
                        message.isDurable()))
                .isEqualTo(was);
        if (choice < 2 && was.position != StoredMessage.NOWHERE) {
            vacated += was.weight;
        }
        switch (choice) {
            case 0 -> {
                index.remove(message);
                model.remove(number);
            }
            case 1 -> {
                index.move(message, position);
                model.put(number, new Known(position, was.weight, was.cached, was.durable));
            }
            case 2 -> {
                index.cache(message, new byte[message.length()]);
                model.put(number, new Known(was.position, was.weight, true, was.durable));
            }
            default -> {
                index.evict(message);
                model.put(number, new Known(was.position, was.weight, false, was.durable));
            }
        }
    }

    private long sum(Predicate<Known> which) {
        return model.values().stream().filter(which).mapToLong(Known::weight).sum();
    }
}
