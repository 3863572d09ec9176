package dev.detent.runtime;

import static java.util.Comparator.comparingInt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Source;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A backlog of four times the heap, whose bodies are nearly all on disk, follows the rules of a shallow one. */
class DeepBacklogTest extends MachineFixture {
    private static final int SMALL_HEAP_BYTES = 4 << 20;
    private static final int BODY_BYTES = 4096;
    private static final long LIFETIME = 5000;
    private static final long DELAY = 15_000;
    private static final List<Letter> LETTERS = IntStream.range(0, 4 * SMALL_HEAP_BYTES / BODY_BYTES)
            .mapToObj(DeepBacklogTest::letter)
            .toList();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void keepsPrioritiesGroupsDelaysAndExpiry(boolean restarted) throws IOException {
        start(SMALL_HEAP_BYTES, Map.of());
        LETTERS.forEach(letter -> caller.succeeds(sendOf(letter)));
        assertThat(machine.state().messages().cachedBytes()).isLessThan(SMALL_HEAP_BYTES / 16);
        if (restarted) {
            machine.kill();
            startAgain();
        }
        machine.pass(LIFETIME);
        assertThat(queueRow())
                .containsEntry(
                        "EXPIRED",
                        "" + inOrder(letter -> letter.lifetime() != 0).size());

        List<Letter> due = inOrder(letter -> letter.lifetime() == 0 && letter.delay() == 0);
        List<Letter> taken = due.subList(0, 10);
        caller.succeeds(Caller.open(0, Source.of(QUEUE, null, false)));
        caller.grant(taken.size());
        assertThat(received(caller)).isEqualTo(taken);

        List<Letter> rest = due.subList(taken.size(), due.size());
        Predicate<Letter> ofTheHeldGroup = letter -> "g9".equals(letter.group());
        Caller other = Caller.of(machine);
        other.consume(QUEUE);
        assertThat(received(other))
                .isEqualTo(rest.stream().filter(ofTheHeldGroup.negate()).toList());

        machine.pass(DELAY - LIFETIME - 1);
        assertThat(received(other)).isEmpty();
        machine.pass(1);
        assertThat(received(other)).isEqualTo(inOrder(letter -> letter.delay() != 0));

        caller.grant(LETTERS.size());
        assertThat(received(caller))
                .isNotEmpty()
                .isEqualTo(rest.stream().filter(ofTheHeldGroup).toList());
    }

    /** Each priority has one group, which never ends. */
    private static Letter letter(int number) {
        int priority = number % 10;
        String group = number % 3 == 0 && number % 7 != 6 ? "g" + priority : null;
        long delay = group == null && number % 13 == 0 ? DELAY : 0;
        long lifetime = delay == 0 && number % 11 == 0 ? LIFETIME : 0;
        return new Letter(number, QUEUE, true, priority, lifetime, delay, group, BODY_BYTES, 0);
    }

    private static List<Letter> inOrder(Predicate<Letter> chosen) {
        return LETTERS.stream()
                .filter(chosen)
                .sorted(comparingInt(Letter::priority).reversed())
                .toList();
    }

    private static List<Letter> received(Caller consumer) {
        return consumer.take(Response.Deliver.class).stream()
                .map(delivery -> {
                    byte[] message = delivery.parcel().message();
                    Letter letter = LETTERS.get(Letter.numberOf(message));
                    assertThat(message).isEqualTo(letter.bytes());
                    return letter;
                })
                .toList();
    }
}
