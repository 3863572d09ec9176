package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.core.selector.Selector;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.Mark;
import dev.detent.wire.Source;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.message.EncodedMessage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Indexes find just what testing every message would, in the same order. */
class SelectionPropertyTest extends MachineFixture {
    private static final List<Object> VALUES = List.of(
            "a",
            "b",
            "",
            "1",
            true,
            false,
            (byte) 1,
            (short) 1,
            0,
            1,
            1L,
            16_777_217,
            16_777_217L,
            (1L << 53) + 1,
            Long.MAX_VALUE,
            1f,
            -0f,
            0.1f,
            16_777_216f,
            Float.NaN,
            0.0,
            1.0,
            0.1,
            1.5,
            16_777_217.0,
            0x1p53,
            0x1p63);
    private static final List<String> LITERALS = List.of(
            "'a'",
            "'b'",
            "''",
            "'1'",
            "TRUE",
            "FALSE",
            "0",
            "1",
            "16777216",
            "16777217",
            "9007199254740993",
            "9223372036854775807",
            "1.0",
            "-0.0",
            "0.1",
            "0.1f",
            "1.5",
            "16777216f",
            "16777217.0",
            "9007199254740992.0");
    private static final List<String> NAMES = List.of("p", "q", "JMSXGroupID");

    private final List<EncodedMessage> queued = new ArrayList<>();
    private Random random;

    static IntStream seeds() {
        return IntStream.range(0, 20);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void consumersAndBrowsersOfAQueue(int seed) throws IOException {
        random = new Random(seed);
        start(1 << 20, Map.of("cache.size", "1KiB"));
        define(Subject.QUEUE, "orders", "BOTHRESH=0");
        int found = 0;
        for (int round = 0; round < 60; round++) {
            IntStream.range(0, 10).forEach(i -> queued.add(sendAny(QUEUE)));
            if (random.nextInt(20) == 0) {
                cutPowerAndStartAgain();
            }
            String selector = condition(2);
            List<Integer> expected = queued.stream()
                    .filter(message -> Selector.parse(selector).matches(message, 1))
                    .sorted(Comparator.comparingInt(message -> -message.header().priority()))
                    .map(message -> Letter.numberOf(message.bytes()))
                    .toList();

            caller.consume(Source.of(QUEUE, selector, false));
            assertThat(caller.letters()).as(selector).isEqualTo(expected);
            caller.tell(new Request.GiveBack(new Mark(0, 0)));
            assertThat(browse("orders", selector))
                    .extracting(message -> Letter.numberOf(message.bytes()))
                    .as(selector)
                    .isEqualTo(expected);
            caller.grant(1000);
            assertThat(caller.letters()).as(selector).isEqualTo(expected);

            int taken = random.nextInt(expected.size() + 1);
            caller.succeeds(new Request.Commit(CALL, Caller.PLAIN, List.of(new Mark(0, taken))));
            caller.succeeds(new Request.CloseConsumer(CALL, new Mark(0, taken)));
            queued.removeIf(message -> expected.subList(0, taken).contains(Letter.numberOf(message.bytes())));
            found += expected.size();
        }
        assertThat(found).isGreaterThan(100);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void subscriptionsToATopic(int seed) throws IOException {
        random = new Random(seed);
        start();
        List<Selector> selectors = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            selectors.add(Selector.parse(condition(2)));
            caller.succeeds(Caller.open(i, Source.of(TOPIC, selectors.get(i).text(), false)));
            caller.tell(new Request.Credit(i, 1000, 1 << 20));
        }
        for (int open = selectors.size(); open > 0; open--) {
            EncodedMessage message = sendAny(TOPIC);

            assertThat(caller.take(Response.Deliver.class))
                    .extracting(Response.Deliver::consumer)
                    .containsExactlyInAnyOrderElementsOf(IntStream.range(0, open)
                            .filter(i -> selectors.get(i).matches(message, 1))
                            .boxed()
                            .toList());
            caller.succeeds(new Request.CloseConsumer(CALL, new Mark(open - 1, 0)));
        }
    }

    private EncodedMessage sendAny(Address to) {
        Note note = note(to).priority(random.nextInt(3)).correlation(pick(List.of("a", "b", "c")));
        NAMES.stream().filter(name -> random.nextInt(4) > 0).forEach(name -> note.with(name, pick(VALUES)));
        caller.succeeds(sendOf(note));
        return new EncodedMessage(note.bytes());
    }

    private String condition(int depth) {
        return switch (random.nextInt(depth == 0 ? 7 : 12)) {
            case 0, 1 -> pick(NAMES) + " = " + pick(LITERALS);
            case 2 -> pick(LITERALS) + " = " + pick(NAMES);
            case 3 -> pick(NAMES) + pick(List.of(" IN", " NOT IN")) + " ('a', " + pick(List.of("''", "'b'")) + ")";
            case 4 -> "JMSCorrelationID = " + pick(List.of("'a'", "'b'", "''"));
            case 5 -> pick(NAMES);
            case 6 -> pick(NAMES) + pick(List.of(" > 0", " <> 1", " IS NULL"));
            case 7 -> "NOT (" + condition(depth - 1) + ")";
            default -> "(" + condition(depth - 1) + pick(List.of(") AND (", ") OR (")) + condition(depth - 1) + ")";
        };
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
