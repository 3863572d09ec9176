package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.message.DeadLetterProperties;
import dev.detent.wire.message.EncodedMessage;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where a message for another engine goes, how long it lives, and what becomes of one that cannot be delivered. */
class LinkRoutingTest extends BusFixture {
    private static final Address REMOTE = Address.queue("R");

    @Test
    void aRemoteSendCommitsToItsTransmissionQueue() {
        a.mqsc("DEFINE QLOCAL(B) USAGE(XMITQ)\nDEFINE QREMOTE(R) RNAME(IN) RQMNAME(B)\nDEFINE QALIAS(AL) TARGET(R)");
        a.caller.tell(new Request.Send(0, false, Caller.TRANSACTED, new Note(0, REMOTE).bytes()));
        a.caller.succeeds(new Request.Rollback(Caller.CALL, Caller.TRANSACTED, List.of()));
        a.commit(1, 2, number -> new Note(number, REMOTE));
        a.send(new Note(2, Address.queue("AL")));

        assertThat(a.lettersOn("B")).containsExactly(1, 2);
        assertThat(a.browse("B"))
                .allMatch(message -> message.header().destination().equals(IN_AT_B));
    }

    @Test
    void aSendThatCouldNeverLeaveIsRefused() {
        a.mqsc("""
                DEFINE QLOCAL(B) USAGE(XMITQ) MAXDEPTH(0)
                DEFINE QREMOTE(NOWHERE) RNAME(IN) RQMNAME(Z)
                DEFINE QREMOTE(SHUT) RNAME(IN) RQMNAME(B) PUT(DISABLED)
                DEFINE QREMOTE(UNFIT) RNAME(IN) RQMNAME(B) XMITQ(SYSTEM.DEAD.LETTER.QUEUE)
                DEFINE QREMOTE(ROUND) RNAME(ROUND)
                DEFINE QREMOTE(R) RNAME(IN) RQMNAME(B)
                """);

        refused("NOWHERE", Refusal.Code.INVALID_DESTINATION, "knows no way to the queue IN at Z");
        refused("SHUT", Refusal.Code.INHIBITED, "PUT(DISABLED)");
        refused("UNFIT", Refusal.Code.INVALID_DESTINATION, "lacks USAGE(XMITQ)");
        refused("ROUND", Refusal.Code.INVALID_DESTINATION, "circle");
        refused("B", Refusal.Code.INVALID_DESTINATION, "send to a remote queue");
        refused("R", Refusal.Code.LIMIT, "MAXDEPTH");
        a.caller.isRefused(
                new Request.Browse(Caller.CALL, REMOTE, null, 0), Refusal.Code.INVALID_DESTINATION, "remote queue");
    }

    @Test
    void anEngineIsReachedByItsAliasOrTheDefaultQueue() throws IOException {
        Site c = bus.add("C");
        link();
        bus.link(b, c, "", "");
        a.mqsc("DEFINE QREMOTE(HEAD.OFFICE) RQMNAME(B)\nALTER QMGR DEFXMITQ(B)");
        b.mqsc("DEFINE QREMOTE(BRANCH) RQMNAME(C)");

        a.send(new Note(0, Address.queue("IN").at("HEAD.OFFICE")));
        a.send(new Note(1, Address.queue("IN").at("BRANCH")));
        bus.settle();

        assertThat(b.lettersOn("IN")).containsExactly(0);
        assertThat(c.lettersOn("IN")).containsExactly(1);
    }

    @Test
    void aBacklogCrossesByPriorityAndThenInOrder() {
        link();
        a.mqsc("STOP CHANNEL(A.B)");
        b.mqsc("DEFINE QLOCAL(IN) MSGDLVSQ(FIFO)");
        a.commit(0, 4, number -> new Note(number, IN_AT_B).priority(number % 2));

        a.mqsc("START CHANNEL(A.B)");
        bus.settle();

        assertThat(b.lettersOn("IN")).containsExactly(1, 3, 0, 2);
    }

    @Test
    void aDeepBacklogHasOnlyAWindowOfItInDoubt() {
        link();
        cable().deaf = true;
        send(0, 6000);
        assertThat(Integer.parseInt(a.status("A.B").get("CURMSGS"))).isBetween(4096, 4096 + 50);

        cable().deaf = false;
        bus.pass(1000); // A receiver that outruns its store's spare segments tries again by a timer.
        assertThat(b.lettersOn("IN")).isEqualTo(numbers(0, 6000));
    }

    @Test
    void aReplyFindsATemporaryQueueTwoLinksAway() throws IOException {
        Site c = bus.add("C");
        bus.linkBothWays(a, b);
        bus.linkBothWays(b, c);
        Address replies = new Address(Address.Kind.TEMPORARY_QUEUE, "ID:01");
        a.caller.succeeds(new Request.CreateTemporary(Caller.CALL, replies, ""));
        a.caller.consume(replies);

        a.send(new Note(0, Address.queue("IN").at("C")).replyTo(replies));
        bus.settle();
        EncodedMessage request = c.browse("IN").get(0);
        c.send(new Note(1, request.header().replyTo()));
        bus.settle();

        assertThat(request.properties()).isEmpty();
        assertThat(a.caller.letters()).containsExactly(1);
    }

    @Test
    void aRemoteQueueAsReplyToStandsForWhatItNames() {
        link();
        a.mqsc("DEFINE QREMOTE(R) RNAME(REPLIES) RQMNAME(B)");

        a.send(new Note(0, IN_AT_B).replyTo(REMOTE));
        bus.settle();

        assertThat(b.browse("IN").get(0).header().replyTo()).isEqualTo(Address.queue("REPLIES"));
    }

    /** It waits a second before the link, so what was fixed at the sender has that much less left. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0    | NOLIMIT | NOLIMIT | NOLIMIT | 0
            9000 | NOLIMIT | NOLIMIT | NOLIMIT | 8000
            9000 | 50      | 70      | 60      | 4000
            9000 | 70      | 50      | 60      | 4000
            0    | 70      | 80      | 50      | 5000
            3000 | 70      | 80      | 25      | 2000
            """)
    void eachCapOnTheWayShortensWhatIsLeft(long lifetime, String ofRemote, String ofXmitq, String ofTarget, long left) {
        link();
        a.mqsc("STOP CHANNEL(A.B)\nDEFINE QREMOTE(R) RNAME(IN) RQMNAME(B) CAPEXPRY(" + ofRemote + ")");
        a.mqsc("ALTER QLOCAL(B) CAPEXPRY(" + ofXmitq + ")");
        b.mqsc("DEFINE QLOCAL(IN) CAPEXPRY(" + ofTarget + ")");
        b.caller.consume(Address.queue("IN"));

        a.send(new Note(0, REMOTE).lifetime(lifetime));
        bus.pass(1000);
        a.mqsc("START CHANNEL(A.B)");
        bus.settle();

        assertThat(b.caller.one(Response.Deliver.class).lifetime()).isEqualTo(left);
    }

    @Test
    void aDelayGoesOnAtTheReceiverAndWhatExpiresFirstNeverCrosses() {
        link();
        a.mqsc("STOP CHANNEL(A.B)");
        b.caller.consume(Address.queue("IN"));
        a.send(new Note(0, IN_AT_B).lifetime(500));
        a.send(new Note(1, IN_AT_B).delay(3000));
        bus.pass(1000);

        a.mqsc("START CHANNEL(A.B)");
        bus.pass(1999);
        assertThat(bus.count(Request.Carry.class)).isEqualTo(1);
        assertThat(b.caller.letters()).isEmpty();
        bus.pass(1);

        assertThat(b.caller.letters()).containsExactly(1);
        assertThat(a.row(Subject.QUEUE_STATUS, "B")).containsEntry("EXPIRED", "1");
    }

    @Test
    void theTimeBehindAPausedMessageCountsAsLived() {
        bus.link(a, b, "", "USEDLQ(NO)");
        b.mqsc("DEFINE QLOCAL(IN) PUT(DISABLED)");
        b.caller.consume(Address.queue("IN"));
        send(0, 1);
        a.send(new Note(1, IN_AT_B).lifetime(50_000));
        bus.pass(20_000);
        a.send(new Note(2, IN_AT_B).lifetime(50_000));
        bus.pass(40_000);

        b.mqsc("ALTER QLOCAL(IN) PUT(ENABLED)");
        bus.pass(500);
        a.send(new Note(3, IN_AT_B).lifetime(50_000));
        bus.settle();

        List<Long> lifetimes = b.caller.take(Response.Deliver.class).stream()
                .map(Response.Deliver::lifetime)
                .toList();
        assertThat(lifetimes).hasSize(3).endsWith(50_000L);
        assertThat(lifetimes.get(1)).isBetween(9_500L, 10_000L);
        assertThat(bus.dialled).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            UNDEFINED                  | B | is not defined
            SHORT                      | B | MAXMSGL
            SYSTEM.ADMIN.COMMAND.QUEUE | B | administrator
            IN                         | Z | knows no way
            """)
    void anUndeliverableMessageIsDeadLetteredAndTheNextOneGoesOn(String queue, String engine, String reason)
            throws IOException {
        b = bus.add("B", Map.of("queues.auto-create", "false"));
        b.mqsc("DEFINE QLOCAL(IN)\nDEFINE QLOCAL(SHORT) MAXMSGL(5)\nDEFINE QLOCAL(DLQ)\nALTER QMGR DEADQ(DLQ)");
        a.mqsc("ALTER QMGR DEFXMITQ(B)");
        link();

        a.send(new Note(0, Address.queue(queue).at(engine)).body(10).lifetime(1000));
        send(1, 2);
        bus.pass(5000);

        assertThat(b.lettersOn("IN")).containsExactly(1);
        assertThat(b.lettersOn("DLQ")).containsExactly(0);
        Map<String, Object> properties = b.browse("DLQ").get(0).properties();
        assertThat(properties).containsEntry(DeadLetterProperties.CHANNEL, "A.B");
        assertThat((String) properties.get(DeadLetterProperties.REASON)).contains(reason);
        assertThat((String) properties.get(DeadLetterProperties.ORIGIN)).startsWith("queue " + queue);
        assertThat(b.status("A.B")).containsEntry("DEADLETTERED", "1");
    }

    @Test
    void aLargeMessageOverTheReceiversLimitIsDeadLetteredWholeAndCanBeRedriven() {
        bus.link(a, b, "", "MAXMSGL(1000)");
        b.mqsc("DEFINE QLOCAL(IN)");
        Letter letter = new Letter(0, IN_AT_B, true, 4, 0, 0, null, 600, 2);
        Site.write(letter, Caller.CALL, Caller.PLAIN, a.caller.wire);
        bus.settle();
        assertThat(b.lettersOn(DEAD_LETTERS)).containsExactly(0);

        b.caller.administer(MachineFixture.command(Verb.REDRIVE, Subject.QUEUE, DEAD_LETTERS));

        b.checkIntact("IN", b.parcelsOn("IN").get(0), letter);
    }

    @Test
    void aFullQueueIsWaitedForAndThenPassedOver() {
        bus.link(a, b, "", "MRRTY(4) MRTMR(1000)");
        b.mqsc("DEFINE QLOCAL(IN) MAXDEPTH(2)");

        send(0, 5);
        bus.pass(3000);
        assertThat(a.status("A.B")).containsEntry("STATUS", "PAUSED");
        assertThat(a.status("A.B").get("LASTERROR")).contains("MAXDEPTH");
        assertThat(BackupFixture.numbers(BackupFixture.drain(b.machine, Address.queue("IN"))))
                .containsExactly(0, 1);
        bus.pass(6000);

        assertThat(b.lettersOn("IN")).containsExactly(2, 3);
        assertThat(b.lettersOn(DEAD_LETTERS)).containsExactly(4);
        assertThat(a.status("A.B")).containsEntry("STATUS", "RUNNING").containsEntry("XQMSGSA", "0");
    }

    @Test
    void definitionsThatFormACircleEndInADeadLetter() {
        bus.linkBothWays(a, b);
        a.mqsc("DEFINE QREMOTE(R) RNAME(R) RQMNAME(B)");
        b.mqsc("DEFINE QREMOTE(R) RNAME(R) RQMNAME(A)");

        a.send(new Note(0, REMOTE));
        bus.settle();

        assertThat((String) a.browse(DEAD_LETTERS).get(0).properties().get(DeadLetterProperties.REASON))
                .contains("crossed 16 links");
    }

    @Test
    void aSenderSaysWhyItIsTurnedAway() throws IOException {
        link();
        b.mqsc("DELETE CHANNEL(A.B)");
        bus.pass(100);
        assertThat(a.status("A.B").get("LASTERROR")).contains("has no channel A.B");

        b.mqsc("DEFINE CHANNEL(A.B) CHLTYPE(RCVR) USERID('mover')");
        bus.pass(NEXT_SEARCH);
        assertThat(a.status("A.B").get("LASTERROR")).contains("only for the user");

        Site twin = bus.add("C", Map.of("name", "A"));
        bus.link(twin, a, "", "");
        assertThat(twin.status("C.A").get("LASTERROR")).contains("Both ends are named A");
    }

    @Test
    void aSecondReceiverWithTheSameNameIsRefused() throws IOException {
        link();

        bus.link(a, bus.add("C", Map.of("name", "B")), "", "");

        assertThat(a.status("A.C").get("LASTERROR")).contains("A.B leads to another engine that is named B");
    }

    @Test
    void aMessageThatIsMovedOntoATransmissionQueueKeepsItsDestinationAndItsWayBack() {
        link();
        a.send(new Note(0, Address.queue("IN")).replyTo(Address.queue("REPLIES")));

        a.mqsc("MOVE QLOCAL(IN) TOQLOCAL(B)");
        bus.settle();

        assertThat(b.browse("IN").get(0).header().replyTo())
                .isEqualTo(Address.queue("REPLIES").at("A"));
    }

    private void refused(String queue, Refusal.Code code, String words) {
        a.caller.isRefused(MachineFixture.sendOf(new Note(0, Address.queue(queue))), code, words);
    }
}
