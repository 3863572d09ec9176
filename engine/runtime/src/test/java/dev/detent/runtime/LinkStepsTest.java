package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Parcel;
import dev.detent.wire.frame.Request;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Strikes a link after each single task and frame of two batches, and again during the recovery from that. */
class LinkStepsTest {
    private static final long DAY = 86_400_000;
    private static final List<Letter> LETTERS = IntStream.range(0, 6)
            .mapToObj(i -> new Letter(i, BusFixture.IN_AT_B, true, 4, 36_500 * DAY, 0, "g" + i % 2, 300, i % 3))
            .toList();

    enum Blow {
        CUT,
        SILENCE,
        KILL_SENDER,
        KILL_RECEIVER,
        POWER_CUT_AT_SENDER,
        POWER_CUT_AT_RECEIVER,
        POWER_CUT_AT_BOTH,
        DEPOSE_SENDER,
        DEPOSE_RECEIVER
    }

    private Bus bus;
    private Site sender;
    private Site receiver;

    @ParameterizedTest
    @EnumSource
    void nothingIsLostRepeatedOrReordered(Blow blow) throws IOException {
        int steps = 0;
        for (boolean more = true; more; steps++) {
            begin(blow == Blow.DEPOSE_SENDER || blow == Blow.DEPOSE_RECEIVER);
            more = take(steps);
            strike(blow);
            take(bus.random.nextInt(40));
            strike(blow == Blow.SILENCE ? Blow.CUT : blow);
            try {
                check();
            } catch (AssertionError e) {
                throw new AssertionError("After step " + steps + ": " + e.getMessage(), e);
            }
        }
        assertThat(steps).isGreaterThan(25);
    }

    /** One seed leads to the first blow, so that no step is left out.  */
    private void begin(boolean inGroups) throws IOException {
        bus = new Bus(1);
        sender = bus.add("A", inGroups ? Machine.GROUP : Map.of());
        receiver = bus.add("B", inGroups ? Machine.GROUP : Map.of());
        bus.link(sender, receiver, "BATCHSZ(3) BATCHHB(1) HBINT(5)", "HBINT(5)");
        sender.mqsc("ALTER QLOCAL(B) GET(DISABLED)");
        LETTERS.forEach(letter -> Site.write(letter, 0, Caller.TRANSACTED, sender.caller.wire));
        sender.caller.succeeds(new Request.Commit(Caller.CALL, Caller.TRANSACTED, List.of()));
        sender.mqsc("ALTER QLOCAL(B) GET(ENABLED)"); // The batch now waits for the answer to its probe.
        assertThat(bus.count(Request.Carry.class)).isZero();
    }

    private boolean take(int steps) {
        return IntStream.range(0, steps).allMatch(step -> bus.step());
    }

    private void strike(Blow blow) throws IOException {
        for (Site site : List.of(sender, receiver)) {
            site.machine.stepClock(Machine.anyStep(bus.random));
        }
        switch (blow) {
            case CUT -> List.copyOf(bus.cables).forEach(Cable::cut);
            case SILENCE -> silenceUntilReplaced();
            case KILL_SENDER -> sender.machine.kill();
            case KILL_RECEIVER -> receiver.machine.kill();
            case POWER_CUT_AT_SENDER -> sender.machine.cutPower();
            case POWER_CUT_AT_RECEIVER -> receiver.machine.cutPower();
            case POWER_CUT_AT_BOTH -> {
                sender.machine.cutPower();
                receiver.machine.cutPower();
            }
            case DEPOSE_SENDER -> depose(sender);
            case DEPOSE_RECEIVER -> depose(receiver);
        }
        for (Site site : List.of(sender, receiver)) {
            if (!site.machine.isUp()) {
                site.takeOver();
            }
        }
    }

    /** What the old connection had swallowed then arrives late. */
    private void silenceUntilReplaced() {
        List<Cable> old = List.copyOf(bus.cables);
        old.forEach(cable -> cable.silent = true);
        bus.settle();
        sender.machine.pass(11_000);
        take(bus.random.nextInt(20));
        old.forEach(cable -> cable.silent = false);
    }

    private void depose(Site site) {
        site.machine.depose();
        bus.settle();
        site.machine.kill();
    }

    private void check() {
        bus.pass(BusFixture.NEXT_SEARCH + 11_000);

        List<Parcel> parcels = receiver.parcelsOn("IN");
        assertThat(BackupFixture.numbers(parcels)).isEqualTo(BusFixture.numbers(0, LETTERS.size()));
        for (Letter letter : LETTERS) {
            Parcel parcel = parcels.get(letter.number());
            receiver.checkIntact("IN", parcel, letter);
            assertThat(parcel.deliveryCount()).isEqualTo(1);
        }
        assertThat(sender.status("A.B"))
                .containsEntry("STATUS", "RUNNING")
                .containsEntry("INDOUBT", "NO")
                .containsEntry("LSTSEQNO", "6");
        assertThat(sender.machine.state().messages().size()).isZero();
        assertThat(receiver.machine.state().messages().size())
                .isEqualTo(
                        LETTERS.stream().mapToInt(letter -> 1 + letter.pieces()).sum());
    }
}
