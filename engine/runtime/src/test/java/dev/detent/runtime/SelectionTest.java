package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static dev.detent.runtime.Caller.PLAIN;
import static dev.detent.runtime.Caller.TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.Weights;
import dev.detent.core.statistics.Usage;
import dev.detent.wire.Address;
import dev.detent.wire.Mark;
import dev.detent.wire.Source;
import dev.detent.wire.admin.Figure;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a get by selector costs, counted in messages examined and waiters woken. */
class SelectionTest extends MachineFixture {
    private static final int DEPTH = 10_000;
    private static final long MINUTE = 60_000;
    private static final int FEW_STEPS = 5;

    @BeforeEach
    void startEngine() throws IOException {
        start();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            JMSCorrelationID = 'c9000'                              | 1 | 1
            JMSMessageID = 'ID:000000000000000100000000000000010000000000002328' | 1 | 1
            JMSMessageID = 'no such form'                           | 0 | 0
            JMSXGroupID = 'g9000'                                   | 1 | 1
            'n9000' = name                                          | 1 | 1
            big = 1700000009000                                     | 1 | 1
            small = 9000.0                                          | 1 | 1
            name IN ('n7', 'n9000', 'none')                         | 2 | 2
            name = 'n7' OR JMSCorrelationID = 'c9000' OR small = 7  | 2 | 2
            JMSCorrelationID = 'c9000' AND small > 9000             | 0 | 1
            kind = 'reply' AND name = 'n9000'                       | 1 | 20
            rare                                                    | 1 | 1
            """)
    void anIndexedGetOnAColdDeepQueueExaminesNextToNothing(String selector, int matches, int mostExamined)
            throws IOException {
        fill(DEPTH, SelectionTest::reply);
        cutPowerAndStartAgain();
        poll(0, selector); // This builds the indexes.
        caller.succeeds(new Request.CloseConsumer(CALL, new Mark(0, 0)));
        long before = usage().total(Figure.EXAMINED);

        assertThat(poll(1, selector)).hasSize(matches);
        assertThat(usage().total(Figure.EXAMINED) - before).isLessThanOrEqualTo(mostExamined);
    }

    @Test
    void anEagerConsumerGetsOneMessageWithItsOpeningAndHasNoCreditForMore() {
        fill(10, SelectionTest::reply);
        assertThat(poll(0, "kind = 'none'")).isEmpty();

        caller.succeeds(new Request.OpenConsumer(CALL, PLAIN, 1, true, Source.of(QUEUE, "kind = 'reply'", false)));
        assertThat(caller.letters()).containsExactly(0);

        caller.succeeds(new Request.OpenConsumer(CALL, PLAIN, 2, true, Source.of(QUEUE, "kind = 'late'", false)));
        caller.succeeds(sendOf(new Note(99, QUEUE).with("kind", "late")));
        assertThat(caller.letters()).isEmpty();
    }

    @Test
    void aGetByCorrelationIdReadsNoBodyButItsOwn() throws IOException {
        fill(DEPTH, SelectionTest::reply);
        cutPowerAndStartAgain();

        assertThat(poll(0, "JMSCorrelationID = 'c9999'")).containsExactly(9999);
        assertThat(machine.state().messages().cachedBytes()).isLessThan(500);
    }

    @Test
    void aBrowserUsesTheIndexThatItsFirstPassStarted() {
        fill(DEPTH, SelectionTest::reply);
        assertThat(browse("orders", "name = 'n9000'")).hasSize(1);
        long before = usage().total(Figure.EXAMINED);

        assertThat(browse("orders", "name IN ('n1', 'n9999')")).hasSize(2);
        assertThat(usage().total(Figure.EXAMINED) - before).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"JMSCorrelationID = 'c%d'", "name = 'n%d'", "kind = 'reply' AND JMSCorrelationID = 'c%d'"})
    void anArrivalWakesOneOfAThousandWaiters(String selector) {
        for (int i = 0; i < 1000; i++) {
            assertThat(poll(i, selector.formatted(i))).isEmpty();
        }

        caller.succeeds(sendOf(reply(417)));
        caller.succeeds(sendOf(reply(5000)));

        assertThat(caller.one(Response.Deliver.class).consumer()).isEqualTo(417);
        assertThat(usage().total(Figure.WOKEN)).isOne();
        assertThat(usage().total(Figure.EXAMINED)).isOne();
    }

    @Test
    void aWaiterThatChoseACommonTermOnAnEmptyQueueChangesItsMind() {
        poll(0, "kind = 'reply' AND name = 'never'");

        IntStream.range(0, 200).forEach(i -> caller.succeeds(sendOf(reply(i))));

        assertThat(usage().total(Figure.WOKEN)).isLessThan(20);
    }

    @Test
    void aScanTestsEachMessageOnceHoweverOftenAnEarlierOneComesBack() {
        fill(1000, SelectionTest::reply);
        assertThat(poll(0, "small < 1")).containsExactly(0);

        caller.rollBack(1);
        caller.succeeds(sendOf(reply(1000)));

        assertThat(caller.letters()).containsExactly(0);
        assertThat(usage().total(Figure.EXAMINED)).isEqualTo(1002);
    }

    @Test
    void theEndOfOneDelayStartsNoWalkOverThoseThatGoOn() {
        fill(5 * DEPTH, number -> new Note(number, QUEUE).delay(number == 0 ? MINUTE : 60 * MINUTE));
        caller.consume(QUEUE);

        while (queue().backlog().held() == 0) {
            if (!machine.scheduler.step()) {
                machine.scheduler.advanceTo(machine.scheduler.nextAlarm());
            }
        }

        assertThat(machine.owner().broker().dispatcher().hasWork()).isFalse();
        machine.settle();
        assertThat(caller.letters()).containsExactly(0);
    }

    @Test
    void aNewConsumerPassesOverDelayedMessagesInOneTurnAndGetsThemWhenTheyAreDue() {
        fill(5 * DEPTH, number -> new Note(number, QUEUE).delay(number % DEPTH == 7 ? MINUTE : 60 * MINUTE));
        caller.succeeds(sendOf(reply(5 * DEPTH)));

        assertThat(stepsToServe(null)).isLessThan(FEW_STEPS);
        assertThat(caller.letters()).containsExactly(5 * DEPTH);
        machine.pass(MINUTE);
        assertThat(caller.letters()).containsExactly(7, 10_007, 20_007, 30_007, 40_007);
    }

    @Test
    void aLongListTakesNoMoreTurnsThanAShortOne() {
        fill(300, number -> new Note(number, QUEUE).with("name", "n" + number));

        assertThat(stepsToServe(namesIn(IntStream.range(0, 5000)))).isLessThan(FEW_STEPS);
        assertThat(caller.letters()).hasSize(300);
    }

    @Test
    void aLongListKeepsTheOrderThroughArrivalsRollbacksAndColdReads() throws IOException {
        IntFunction<Note> notes = number ->
                new Note(number, QUEUE).with("name", "n" + number % 100).priority(number % 3);
        String even = namesIn(IntStream.range(0, 500).map(half -> 2 * half));
        Comparator<Integer> byPriority = Comparator.comparing(number -> -(number % 3));
        List<Integer> wanted = IntStream.range(0, 1000)
                .filter(number -> number % 2 == 0)
                .boxed()
                .sorted(byPriority)
                .toList();
        fill(1000, notes);
        cutPowerAndStartAgain();

        caller.consume(Source.of(QUEUE, even, false));
        assertThat(caller.letters()).isEqualTo(wanted);
        IntStream.range(1000, 1005).forEach(number -> caller.succeeds(sendOf(notes.apply(number))));
        assertThat(caller.letters()).containsExactly(1000, 1002, 1004);
        caller.rollBack(503);
        assertThat(caller.letters()).hasSize(503).containsSubsequence(wanted);
        caller.succeeds(new Request.CloseConsumer(CALL, new Mark(0, 503)));
        assertThat(browse("orders", even).stream().map(message -> Letter.numberOf(message.bytes())))
                .hasSize(503)
                .containsSubsequence(wanted);
    }

    @Test
    void otherQueuesAreServedWhileAnIndexIsBuilt() {
        fill(5 * DEPTH, number -> new Note(number, QUEUE).correlation("c" + number));
        Caller other = Caller.of(machine);
        other.consume(Address.queue("other"));

        caller.wire.write(Caller.open(0, Source.of(QUEUE, "JMSCorrelationID = 'c49999'", false)));
        caller.wire.write(new Request.Credit(0, 1, 1 << 20));
        caller.wire.carryToEngine(Integer.MAX_VALUE);
        machine.scheduler.step();
        other.wire.write(new Request.Send(
                0, false, PLAIN, note(Address.queue("other")).nonPersistent().bytes()));
        other.wire.carryToEngine(Integer.MAX_VALUE);
        while (other.wire.unsentBytes() == 0) {
            assertThat(machine.scheduler.step()).isTrue();
        }

        assertThat(usage().total(Figure.EXAMINED)).isZero();
        machine.settle();
        assertThat(caller.letters()).containsExactly(49_999);
    }

    @Test
    void anIdleIndexOfAPropertyIsDroppedWithItsMemoryAndOneOfIdsStaysWhileThereAreMessages() {
        fill(1000, SelectionTest::reply);
        long bare = machine.state().indexBytes();
        poll(0, "name = 'none'");
        machine.pass(60 * MINUTE);
        assertThat(indexes()).containsExactly("name");
        assertThat(machine.state().indexBytes()).isGreaterThan(bare);

        caller.succeeds(new Request.CloseConsumer(CALL, new Mark(0, 0)));
        machine.pass(20 * MINUTE);
        assertThat(indexes()).isEmpty();
        assertThat(machine.state().indexBytes()).isEqualTo(bare);

        browse("orders", "JMSCorrelationID = 'none'");
        machine.pass(60 * MINUTE);
        assertThat(indexes()).containsExactly("JMSCorrelationID");
    }

    @Test
    void anIndexForgetsWhatOthersHaveConsumed() {
        poll(1, "name = 'none'");
        fill(DEPTH, SelectionTest::reply);
        caller.consume(QUEUE);
        caller.tell(new Request.Acknowledge(new Mark(0, caller.letters().size())));
        assertThat(depthOf("orders")).isZero();

        machine.pass(MINUTE);

        assertThat(machine.state().indexBytes()).isLessThan(128 * 1024);
    }

    @Test
    void moreIdentifiersThanThereAreIndexesForAreScanned() {
        caller.succeeds(sendOf(note(QUEUE).with("p19", 1)));

        IntStream.range(0, 19)
                .forEach(i -> assertThat(poll(i, "p" + i + " = 1")).isEmpty());

        assertThat(poll(19, "p19 = 1")).containsExactly(0);
        assertThat(indexes()).hasSize(16);
    }

    @Test
    void anIndexThatDoesNotFitGivesWayToAScan() throws IOException {
        start(2 << 20, Map.of());
        fill(6500, SelectionTest::reply);

        assertThat(poll(0, "name = 'n6499'")).containsExactly(6499);

        assertThat(indexes()).isEmpty();
        caller.succeeds(sendOf(reply(6499)));
        assertThat(caller.letters()).containsExactly(6499);
    }

    @Test
    void anIndexGivesWayToTheMessagesOfAnotherQueue() throws IOException {
        start(2 << 20, Map.of());
        fill(2000, SelectionTest::reply);
        poll(0, "name = 'n7999'");
        Address other = Address.queue("other");
        while (machine.owner().broker().ledger().memory().isOpenFor(Weights.FIRST_ENTRY)) {
            caller.succeeds(sendOf(note(other)));
        }
        assertThat(indexes()).containsExactly("name");

        caller.succeeds(sendOf(note(other)));

        assertThat(indexes()).isEmpty();
        caller.succeeds(sendOf(reply(7999)));
        assertThat(caller.letters()).containsExactly(7999);
    }

    @Test
    void aPublicationIsTestedOnlyAgainstTheSubscriptionsThatMayWantIt() {
        for (int i = 0; i < 1000; i++) {
            String selector =
                    i % 2 == 0 ? "kind = 'reply' AND name = 'n" + i + "'" : "small = " + i + " OR name = 'n" + i + "'";
            caller.succeeds(Caller.open(i, Source.of(i % 3 == 0 ? Address.topic("#") : TOPIC, selector, false)));
            caller.tell(new Request.Credit(i, 10, 1 << 20));
        }

        caller.succeeds(sendOf(reply(500, TOPIC)));
        caller.succeeds(sendOf(reply(501, TOPIC)));

        assertThat(caller.take(Response.Deliver.class)).extracting("consumer").containsExactly(500, 501);
        long tested = machine.state().catalog().all().stream()
                .mapToLong(queue -> queue.usage().total(Figure.EXAMINED))
                .sum();
        assertThat(tested).isLessThan(10);
    }

    private static Note reply(int number) {
        return reply(number, QUEUE);
    }

    private static Note reply(int number, Address to) {
        return new Note(number, to)
                .correlation("c" + number)
                .with("JMSXGroupID", "g" + number)
                .with("kind", "reply")
                .with("name", "n" + number)
                .with("small", number)
                .with("big", 1_700_000_000_000L + number)
                .with("rare", number == 9000);
    }

    private void fill(int count, IntFunction<Note> notes) {
        for (int i = 0; i < count; i++) {
            caller.tell(new Request.Send(0, false, TRANSACTED, notes.apply(i).bytes()));
            if (i % 500 == 499 || i == count - 1) {
                caller.succeeds(new Request.Commit(CALL, TRANSACTED, List.of()));
            }
        }
    }

    /** Opens a consumer, and returns what it gets at once. */
    private List<Integer> poll(int consumer, String selector) {
        caller.succeeds(Caller.open(consumer, Source.of(QUEUE, selector, false)));
        caller.wire.write(new Request.Credit(consumer, 100, 1 << 20));
        caller.succeeds(new Request.Poll(CALL, consumer));
        return caller.letters();
    }

    private static String namesIn(IntStream numbers) {
        return numbers.mapToObj(number -> "'n" + number + "'").collect(Collectors.joining(",", "name IN (", ")"));
    }

    /** Opens consumer 0, and counts the steps until the dispatcher has nothing left to do for it. */
    private int stepsToServe(String selector) {
        caller.succeeds(Caller.open(0, Source.of(QUEUE, selector, false)));
        caller.wire.write(new Request.Credit(0, 1000, 1 << 20));
        caller.wire.carryToEngine(Integer.MAX_VALUE);
        int steps = 0;
        do {
            machine.scheduler.step();
            steps++;
        } while (machine.owner().broker().dispatcher().hasWork());
        machine.settle();
        return steps;
    }

    private MessageQueue queue() {
        return machine.state().catalog().queueAt(QUEUE);
    }

    private Usage usage() {
        return queue().usage();
    }

    private Collection<String> indexes() {
        return machine.owner().broker().dispatcher().indexes().indexesOf(queue());
    }
}
