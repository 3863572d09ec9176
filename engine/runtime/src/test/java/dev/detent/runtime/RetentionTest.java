package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static dev.detent.runtime.Caller.TRANSACTED;
import static dev.detent.wire.Refusal.Code.INVALID_DESTINATION;
import static dev.detent.wire.Refusal.Code.IN_USE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Mark;
import dev.detent.wire.Parcel;
import dev.detent.wire.Source;
import dev.detent.wire.Start;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetentionTest extends MachineFixture {
    private static final long MINUTE = 60_000;
    private static final long HOUR = 60 * MINUTE;

    @BeforeEach
    void retainForADay() throws IOException {
        start();
        define(Subject.TOPIC, "NEWS", "TOPICSTR=news", "RETAGE=86400");
    }

    @Test
    void resumingFromAPositionIsExactAcrossAPowerCutWhateverThePriorityOrPersistence() throws IOException {
        caller.succeeds(sendOf(note(TOPIC)));
        caller.succeeds(sendOf(note(TOPIC).nonPersistent()));
        caller.succeeds(sendOf(note(TOPIC).priority(9)));
        List<Parcel> all = read(Start.OLDEST);
        cutPowerAndStartAgain();
        publish(1);

        assertThat(numbersOf(all)).containsExactly(0, 1, 2);
        assertThat(numbersOf(read(after(all.get(0))))).containsExactly(1, 2, 3);
        assertThat(numbersOf(read(after(all.get(2))))).containsExactly(3);
    }

    @Test
    void aSlowTransactionIsNotSkippedByAConsumerThatOpensOrResumesMeanwhile() {
        caller.tell(new Request.Send(0, false, TRANSACTED, note(TOPIC).bytes()));
        publish(1);
        Start resumption = after(read(Start.OLDEST).get(0));
        Caller follower = Caller.of(machine);
        follower.consume(from(resumption));

        caller.succeeds(new Request.Commit(CALL, TRANSACTED, List.of()));

        assertThat(follower.letters()).containsExactly(0);
        assertThat(numbersOf(read(resumption))).containsExactly(0);
    }

    @Test
    void anOrdinarySubscriberSeesTheSamePositionsAndNoneOnOtherTopics() {
        caller.consume(Address.topic("#"));
        publish(1);
        caller.succeeds(send(Address.topic("sport"), 1));

        assertThat(caller.take(Response.Deliver.class))
                .extracting(delivery -> delivery.parcel().position())
                .containsExactly(read(Start.OLDEST).get(0).position(), 0L);
    }

    /** Rows at 01:55, then at 01:00:02 and 01:00:51 after the clock is put back, with a sync after each. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSyncByTimeMissesNoRowWhenTheClockIsSteppedBack(boolean whileTheHostIsOff) throws IOException {
        long lastSync = machine.wallMillis();
        machine.pass(HOUR);
        publish(1);
        machine.pass(1000);
        assertThat(numbersOf(read(Start.at(lastSync)))).containsExactly(0);
        lastSync = machine.wallMillis();

        machine.pass(5 * MINUTE - 1000);
        machine.wallOffset -= HOUR;
        if (whileTheHostIsOff) {
            cutPowerAndStartAgain();
        }
        machine.pass(2000);
        publish(1);
        machine.pass(1000);
        assertThat(numbersOf(read(Start.at(lastSync)))).containsExactly(1);
        lastSync = machine.wallMillis();

        machine.pass(48_000);
        publish(1);
        assertThat(numbersOf(read(Start.at(lastSync)))).containsExactly(0, 1, 2);
    }

    @Test
    void theTimeOfASyncThatFoundNothingHoldsAfterARebootWithTheClockBehind() throws IOException {
        machine.pass(MINUTE);
        long lastSync = machine.wallMillis();
        caller.consume(from(Start.OLDEST));

        machine.wallOffset -= HOUR;
        cutPowerAndStartAgain();
        publish(1);
        machine.pass(1000);

        assertThat(numbersOf(read(Start.at(lastSync)))).containsExactly(0);
    }

    @Test
    void aYoungerRetentionBelowHidesNothingThatTheOneAboveHas() {
        Source europe = Source.of(Address.topic("news/eu"), null, false);
        machine.pass(MINUTE);
        long before = machine.wallMillis();
        caller.succeeds(send(europe.address(), 1));
        machine.pass(MINUTE);
        define(Subject.TOPIC, "EUROPE", "TOPICSTR=news/eu", "RETAGE=86400");
        caller.succeeds(send(europe.address(), 1));

        for (long time : List.of(before, 0L)) {
            Caller reader = Caller.of(machine);
            reader.consume(europe.startingFrom(Start.at(time)));
            assertThat(reader.letters()).containsExactly(0, 1);
        }
    }

    @Test
    void aTimeThatAStepForwardSkippedStartsAtTheStep() {
        publish(1);
        machine.pass(MINUTE);
        long skipped = machine.wallMillis() + MINUTE;
        machine.wallOffset += HOUR;
        publish(1);

        assertThat(numbersOf(read(Start.at(skipped)))).containsExactly(1);
        assertThat(read(Start.at(Long.MIN_VALUE))).hasSize(2);
        machine.pass(10);
        assertThat(read(Start.at(Long.MAX_VALUE))).isEmpty();
    }

    @Test
    void whatAgeHasDroppedIsAnErrorToAskForAlsoAfterARestart() throws IOException {
        long before = machine.wallMillis();
        publish(2);
        List<Parcel> dropped = read(Start.OLDEST);
        machine.pass(HOUR);
        publish(1);
        machine.wallOffset -= 100 * HOUR;
        machine.pass(23 * HOUR + 1000);
        assertThat(row(Subject.TOPIC_STATUS, "news")).containsAllEntriesOf(Map.of("RETMSGS", "1", "RETDROPPED", "2"));
        forceACheckpoint();
        cutPowerAndStartAgain();

        caller.isRefused(Caller.open(0, from(after(dropped.get(0)))), INVALID_DESTINATION, "no longer reaches back");
        caller.isRefused(Caller.open(0, from(Start.at(before))), INVALID_DESTINATION, "no longer reaches back");
        assertThat(numbersOf(read(after(dropped.get(1))))).containsExactly(2);
        assertThat(numbersOf(read(Start.OLDEST))).containsExactly(2);
    }

    @Test
    void sizeDropsTheOldestButNoneThatAnOpenConsumerHasYetToRead() {
        alter(Subject.TOPIC, "NEWS", "RETSIZE=" + 3 * note(TOPIC).bytes().length);
        Caller slow = Caller.of(machine);
        slow.succeeds(Caller.open(0, from(Start.OLDEST)));
        IntStream.range(0, 5).forEach(i -> caller.succeeds(sendOf(note(TOPIC))));
        machine.pass(1000);

        slow.grant(100);
        assertThat(slow.letters()).containsExactly(1, 2, 3, 4, 5);
        machine.pass(1000);
        assertThat(numbersOf(read(Start.OLDEST))).containsExactly(3, 4, 5);
    }

    @Test
    void aPollFindsAMatchBehindAnyNumberOfColdOthers() throws IOException {
        IntStream.range(0, 3000)
                .forEach(i -> caller.tell(new Request.Send(
                        0, false, TRANSACTED, note(Address.topic("news/other")).bytes())));
        caller.succeeds(new Request.Commit(CALL, TRANSACTED, List.of()));
        publish(2);
        cutPowerAndStartAgain();

        caller.succeeds(Caller.open(0, Source.of(TOPIC, Letter.EVEN, false).startingFrom(Start.OLDEST)));
        caller.wire.write(new Request.Credit(0, 10, 1 << 20));
        caller.tell(new Request.Poll(CALL, 0));

        assertThat(caller.take(Response.class))
                .filteredOn(frame -> !(frame instanceof Response.Progress))
                .extracting(frame -> frame.getClass().getSimpleName())
                .containsExactly("Deliver", "Done");
        assertThat(engineRow()).containsEntry("MESSAGES", "3003");
    }

    @Test
    void aWildcardCatchesUpOnTheTopicsBelowAndAnAliasCountsAsItsTopic() {
        define(Subject.ALIAS, "in", "TARGET=NEWS", "TARGTYPE=TOPIC");
        caller.succeeds(send(Address.queue("in"), 1));
        caller.succeeds(send(Address.topic("news/eu"), 1));

        assertThat(numbersOf(read(Start.OLDEST))).containsExactly(0);
        caller.consume(Source.of(Address.topic("news/+"), null, false).startingFrom(Start.OLDEST));
        assertThat(caller.letters()).containsExactly(1);
    }

    @Test
    void nothingPassesADelayedMessageOrOneThatIsBackingOff() {
        publish(1);
        caller.succeeds(sendOf(note(TOPIC).delay(5000)));
        publish(1);
        caller.consume(from(Start.OLDEST));
        assertThat(caller.letters()).containsExactly(0);
        caller.rollBack(1);
        caller.rollBack(2);
        assertThat(caller.letters()).containsExactly(0);

        machine.pass(5000);
        assertThat(caller.letters()).containsExactly(0, 1, 2);
    }

    @Test
    void theStartThatAConsumerIsToldHoldsAfterAPowerCutHasPutEngineTimeBack() throws IOException {
        machine.pass(900);
        define(Subject.TOPIC, "SPORT", "TOPICSTR=sport", "RETAGE=60");
        Source sport = Source.of(Address.topic("sport"), null, false);
        machine.pass(50);
        caller.consume(sport.startingFrom(Start.at(Long.MAX_VALUE)));
        Start told = Start.after(
                caller.welcome.store(), caller.one(Response.Progress.class).position());

        cutPowerAndStartAgain();
        caller.succeeds(send(sport.address(), 1));
        caller.consume(sport.startingFrom(told));

        assertThat(caller.letters()).containsExactly(0);
    }

    @Test
    void aStartThatCannotBeHonouredIsRefused() {
        publish(1);
        Parcel old = read(Start.OLDEST).get(0);
        publish(1);
        alter(Subject.TOPIC, "NEWS", "RETAGE=NONE");
        caller.isRefused(Caller.open(0, from(Start.OLDEST)), INVALID_DESTINATION, "Nothing is retained");
        alter(Subject.TOPIC, "NEWS", "RETSIZE=100000");

        caller.isRefused(Caller.open(0, from(after(old))), INVALID_DESTINATION, "no longer reaches back");
        caller.isRefused(Caller.open(0, from(Start.after("other", 1))), INVALID_DESTINATION, "another store");
        caller.isRefused(
                Caller.open(0, from(Start.after(caller.welcome.store(), 1L << 58))), INVALID_DESTINATION, "never");
        caller.isRefused(
                Caller.open(0, new Source(TOPIC, null, false, "d", true, true, Start.OLDEST)),
                INVALID_DESTINATION,
                "durable");
        caller.consume(from(Start.OLDEST));
        caller.isRefused(command(Verb.DELETE, Subject.TOPIC, "NEWS"), IN_USE, "retention of NEWS");
    }

    private void publish(int count) {
        IntStream.range(0, count).forEach(i -> caller.succeeds(send(TOPIC, 1)));
    }

    private List<Parcel> read(Start start) {
        Caller reader = Caller.of(machine, IDENTITY);
        reader.consume(from(start));
        List<Parcel> parcels = reader.take(Response.Deliver.class).stream()
                .map(Response.Deliver::parcel)
                .toList();
        reader.tell(new Request.Acknowledge(new Mark(0, parcels.size())));
        reader.succeeds(new Request.Goodbye(CALL));
        return parcels;
    }

    private Start after(Parcel parcel) {
        return Start.after(caller.welcome.store(), parcel.position());
    }

    private static Source from(Start start) {
        return Source.of(TOPIC, null, false).startingFrom(start);
    }

    private static List<Integer> numbersOf(List<Parcel> parcels) {
        return parcels.stream().map(parcel -> Letter.numberOf(parcel.message())).toList();
    }
}
