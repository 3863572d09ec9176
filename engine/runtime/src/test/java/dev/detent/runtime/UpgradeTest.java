package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.detent.runtime.admin.FormatUpgrade;
import dev.detent.store.shared.Member;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Encoder;
import dev.detent.wire.Formats;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** This release beside the next, which the test plays. */
class UpgradeTest extends MachineFixture {
    private static final int NEXT = Formats.LEVEL + 1;
    private static final AdminCommand UPGRADE = command(Verb.UPGRADE, Subject.ENGINE, "");

    private final List<Member> members = new ArrayList<>();

    @BeforeEach
    void startAnEngine() throws IOException {
        start();
    }

    @Test
    void aNewStoreHasTheHighestLevelAndKeepsIt() throws IOException {
        caller.administer(UPGRADE);
        forceACheckpoint();
        cutPowerAndStartAgain();

        assertThat(row(Subject.ENGINE, ""))
                .containsEntry("FORMAT", "" + Formats.LEVEL)
                .containsEntry("MAXFORMAT", "" + Formats.LEVEL);
    }

    @Test
    void theLevelRisesOnlyOnCommandAndOnceAllWhoAreThereCanReadIt() {
        runTheNextRelease();
        members.add(new Member("new", "", Member.Role.ACTIVE, 0, NEXT));
        members.add(new Member("gone", "", Member.Role.ABSENT, -1, 0));
        members.add(new Member("old", "", Member.Role.STANDBY, 0, Formats.LEVEL));

        caller.isRefused(UPGRADE, Refusal.Code.ILLEGAL_STATE, "format " + NEXT + ", so upgrade them first: old");
        members.set(2, new Member("old", "", Member.Role.STANDBY, 0, NEXT));
        caller.succeeds(send(QUEUE, 10));
        assertThat(row(Subject.ENGINE, "")).containsEntry("FORMAT", "" + Formats.LEVEL);

        caller.administer(UPGRADE);
        assertThat(row(Subject.ENGINE, "")).containsEntry("FORMAT", "" + NEXT);
    }

    @Test
    void aRaisedLevelIsDurableOnceItIsConfirmed() {
        runTheNextRelease();
        caller.administer(UPGRADE);

        assertThisReleaseRefusesTheStore();
    }

    @Test
    void aCheckpointCarriesARaisedLevel() throws IOException {
        runTheNextRelease();
        caller.administer(UPGRADE);
        forceACheckpoint();

        assertThisReleaseRefusesTheStore();
    }

    @Test
    void aLaterClientIsWelcomedInThisVersionWhateverItAddsToItsGreeting() {
        Encoder greeting = new Encoder(64);
        new Request.Hello(Frame.VERSION, Frame.VERSION + 1, 0, 0, null, null, "later").write(greeting);
        greeting.text("a new field").int32At(0, greeting.size() - Integer.BYTES);
        Caller later = new Caller(machine);

        later.wire.write(greeting.toBytes());
        later.wire.carryToEngine(Integer.MAX_VALUE);
        machine.settle();

        assertThat(later.one(Response.Welcome.class).version()).isEqualTo(Frame.VERSION);
    }

    @Test
    void aClientThatSharesNoVersionIsToldWhatToUpgrade() {
        Caller later = new Caller(machine);

        later.tell(new Request.Hello(Frame.VERSION + 1, Frame.VERSION + 2, 0, 0, null, null, "later"));

        later.wasDropped(Refusal.Code.PROTOCOL, "Upgrade the engine");
    }

    private void runTheNextRelease() {
        new FormatUpgrade(machine.owner().broker().ledger(), () -> members, NEXT)
                .offerTo(machine.owner().broker().administration());
    }

    private void assertThisReleaseRefusesTheStore() {
        assertThatIOException()
                .isThrownBy(this::cutPowerAndStartAgain)
                .withMessageStartingWith("The store has format " + NEXT + ", but this release");
    }
}
