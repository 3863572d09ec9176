package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.admin.diagnosis.Diagnosis;
import dev.detent.admin.diagnosis.Finding;
import dev.detent.store.SimulatedDisk;
import dev.detent.wire.Address;
import dev.detent.wire.Parcel;
import dev.detent.wire.Refusal;
import dev.detent.wire.Source;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Batches in doubt, an administrator's commands, and ends that have lost their common history. */
class LinkDoubtTest extends BusFixture {
    @BeforeEach
    void linkAndSend() {
        link();
        send(0, 2);
    }

    @Test
    void stopWaitsForWhatIsInDoubtAndOutlastsARestart() throws IOException {
        cable().deaf = true;
        send(2, 4);
        a.mqsc("STOP CHANNEL(A.B)");
        send(4, 5);
        assertThat(a.status("A.B")).containsEntry("STATUS", "STOPPING").containsEntry("CURMSGS", "2");

        cable().deaf = false;
        bus.pass(10);
        a.cutPowerAndStartAgain();
        bus.pass(NEXT_SEARCH);
        assertThat(a.status("A.B")).containsEntry("STATUS", "STOPPED").containsEntry("INDOUBT", "NO");
        assertThat(b.lettersOn("IN")).isEqualTo(numbers(0, 4));

        a.mqsc("START CHANNEL(A.B)");
        bus.settle();
        assertThat(b.lettersOn("IN")).isEqualTo(numbers(0, 5));
    }

    @Test
    void aStoppedReceiverTurnsItsSenderAway() {
        b.mqsc("STOP CHANNEL(A.B)");
        send(2, 3);
        bus.pass(10);
        assertThat(a.status("A.B").get("LASTERROR")).contains("stopped at B");
        assertThat(b.status("A.B")).containsEntry("STATUS", "STOPPED");

        b.mqsc("START CHANNEL(A.B)");
        bus.pass(NEXT_SEARCH);
        assertThat(b.lettersOn("IN")).isEqualTo(numbers(0, 3));
    }

    @Test
    void whatIsInDoubtIsKeptFromEveryoneThroughACheckpoint() throws IOException {
        stopInDoubt();
        a.forceACheckpoint();
        b.forceACheckpoint();
        a.cutPowerAndStartAgain();
        b.cutPowerAndStartAgain();

        a.refuses("CLEAR QLOCAL(B)", "or a channel");
        a.refuses("DELETE QLOCAL(B) PURGE", "or a channel");
        a.refuses("DELETE CHANNEL(A.B)", "in doubt");
        a.mqsc("DEFINE CHANNEL(TWIN) CHLTYPE(SDR) LIKE(A.B)");
        a.refuses("START CHANNEL(TWIN)", "A.B has messages in doubt");
        a.refuses("ALTER CHANNEL(A.B) CHLTYPE(SDR) XMITQ(OTHER)", "in doubt");
        assertThat(BackupFixture.drain(a.machine, Address.queue("B"))).isEmpty();

        a.mqsc("START CHANNEL(A.B)");
        bus.settle();
        assertThat(b.lettersOn("IN")).isEqualTo(numbers(0, 4));
        assertThat(a.depthOf("B")).isZero();
    }

    @Test
    void aChannelAndAConsumerNeverShareAQueue() {
        a.caller.isRefused(
                Caller.open(0, Source.of(Address.queue("B"), null, false)), Refusal.Code.IN_USE, "channel A.B");
        a.mqsc("DEFINE CHANNEL(TWIN) CHLTYPE(SDR) LIKE(A.B)");
        a.refuses("START CHANNEL(TWIN)", "already serves");
        a.refuses("DELETE CHANNEL(A.B)", "stopped first");

        a.mqsc("STOP CHANNEL(A.B)");
        a.caller.consume(Address.queue("B"));
        a.refuses("START CHANNEL(A.B)", "has consumers");
    }

    @Test
    void aRightDecisionByHandLetsTheLinkGoOn() {
        stopInDoubt();

        a.mqsc("RESOLVE CHANNEL(A.B) ACTION(COMMIT)\nSTART CHANNEL(A.B)");
        send(4, 5);

        assertThat(b.lettersOn("IN")).isEqualTo(numbers(0, 5));
    }

    @Test
    void aWrongOneIsReportedAndItsRepeatsAreFlagged() {
        stopInDoubt();

        a.mqsc("RESOLVE CHANNEL(A.B) ACTION(BACKOUT)\nSTART CHANNEL(A.B)");
        assertOutOfStep("up to 2 may be sent again");
        a.mqsc("RESET CHANNEL(A.B)");
        bus.settle();

        assertThat(b.lettersOn("IN")).containsExactly(0, 1, 2, 3, 2, 3);
        assertThat(b.parcelsOn("IN")).map(Parcel::deliveryCount).containsExactly(1, 1, 1, 1, 2, 2);
    }

    @Test
    void aRestoredReceiverIsReportedWithWhatItLacks() throws IOException {
        SimulatedDisk backup = b.backUp();
        bus.pass(NEXT_SEARCH);
        send(2, 5);
        b = b.restore(backup);
        send(5, 6);

        assertOutOfStep("The receiver B has another store", "the last 3 of those are missing at B");
        assertThat(b.lettersOn("IN")).containsExactly(0, 1);
        assertThat(findingsAt(a)).containsExactly(Finding.Kind.LINK_OUT_OF_STEP);

        b.mqsc("RESET CHANNEL(A.B)");
        bus.pass(NEXT_SEARCH);
        assertThat(b.lettersOn("IN")).containsExactly(0, 1, 5);
        assertThat(findingsAt(a)).isEmpty();

        b = b.restore(backup);
        assertOutOfStep("another store"); // The reset is spent.
    }

    @Test
    void aRestoredSenderIsReportedAndItsRepeatsAreFlagged() throws IOException {
        a.mqsc("STOP CHANNEL(A.B)");
        send(2, 4);
        SimulatedDisk backup = a.backUp();
        a.mqsc("START CHANNEL(A.B)");
        bus.settle();
        a = a.restore(backup);
        a.mqsc("START CHANNEL(A.B)");

        assertOutOfStep("The sender A has another store", "up to 2 may be sent again");
        a.mqsc("RESET CHANNEL(A.B)");
        send(4, 5);

        assertThat(b.lettersOn("IN")).containsExactly(0, 1, 2, 3, 2, 3, 4);
        assertThat(b.parcelsOn("IN")).map(Parcel::deliveryCount).containsExactly(1, 1, 1, 1, 2, 2, 1);
    }

    /** Its store has the same identity, and the numbers that it gives out next are those that the receiver has had. */
    @Test
    void anOldCopyOfTheSendersFilesIsFoundOut() throws IOException {
        Site old = a.copy(Map.of());
        bus.plugIn(a);
        a.startAgain();
        send(2, 4);
        a.machine.kill();

        a = old;
        bus.plugIn(a);
        a.startAgain();
        send(10, 12);

        assertOutOfStep("an older copy of its files");
        assertThat(a.lettersOn("B")).containsExactly(10, 11);
    }

    @Test
    void anOldCopyOfTheReceiversFilesIsFoundOut() throws IOException {
        Site old = b.copy(Map.of());
        bus.plugIn(b);
        b.startAgain();
        bus.pass(NEXT_SEARCH);
        send(2, 4);
        b.machine.kill();

        b = old;
        bus.plugIn(b);
        b.startAgain();

        assertOutOfStep("an older copy of its files", "the last 2 of those are missing at B");
    }

    @Test
    void aReceiverWithAnotherNameIsReportedBeforeItDeadLettersAnything() throws IOException {
        b = b.copy(Map.of("name", "B2"));
        b.startAgain();
        send(2, 3);

        assertOutOfStep("The receiver B2 was named B", "members of a group");
        assertThat(b.depthOf(DEAD_LETTERS)).isZero();
    }

    @Test
    void aSenderWithAnotherNameIsReported() throws IOException {
        a = a.copy(Map.of("name", "A2"));
        a.startAgain();
        bus.pass(10);

        assertThat(a.status("A.B").get("LASTERROR")).contains("The sender A2 was named A");
    }

    @Test
    void aCopyCanBeLookedIntoWithoutItsLinks() throws IOException {
        a = a.copy(Map.of("link.connect", "false"));
        bus.dialled.clear();
        a.startAgain();
        bus.pass(NEXT_SEARCH);

        assertThat(bus.dialled).isEmpty();
        assertThat(a.status("A.B").get("LASTERROR")).contains("link.connect is off");
    }

    @Test
    void theDiagnosisFindsALinkThatCarriesNothing() throws IOException {
        assertThat(findingsAt(a)).isEmpty();
        b.machine.kill();
        send(2, 3);
        bus.pass(NEXT_SEARCH);
        assertThat(findingsAt(a)).containsExactly(Finding.Kind.STALLED_LINK);

        a.mqsc("STOP CHANNEL(A.B)");
        assertThat(Diagnosis.of(a.caller::administerAll))
                .map(Finding::headline)
                .containsExactly("No started channel serves the transmission queue 'B'.");
    }

    /** The receiver has the letters 2 and 3, and the sender does not know. */
    private void stopInDoubt() {
        cable().deaf = true;
        send(2, 4);
        a.refuses("RESOLVE CHANNEL(A.B) ACTION(COMMIT)", "stopped first");
        a.mqsc("STOP CHANNEL(A.B) MODE(FORCE)");
        assertThat(a.status("A.B")).containsEntry("STATUS", "STOPPED").containsEntry("INDOUBT", "YES");
    }

    private void assertOutOfStep(String... words) {
        bus.pass(2 * NEXT_SEARCH);
        for (Site end : List.of(a, b)) {
            assertThat(end.status("A.B")).containsEntry("OUTOFSTEP", "YES");
            assertThat(end.status("A.B").get("LASTERROR")).contains(words);
        }
    }

    private static List<Finding.Kind> findingsAt(Site site) throws IOException {
        return Diagnosis.of(site.caller::administerAll).stream()
                .map(Finding::kind)
                .toList();
    }
}
