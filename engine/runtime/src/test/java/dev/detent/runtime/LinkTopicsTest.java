package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Refusal;
import dev.detent.wire.Source;
import dev.detent.wire.frame.Request;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class LinkTopicsTest extends BusFixture {
    private static final Address FRUIT = Address.topic("price/fruit");
    private static final String SUBSCRIBE = "DEFINE QLOCAL(IN)\nDEFINE SUB(S) TOPICSTR('price/#') DEST(IN)";

    @Test
    void aPublicationCrossesOnlyWhileSomeoneWantsItAndOnceForAll() {
        link();
        publish(a, 0);
        Caller one = subscriber(b, Address.topic("price/+"), "cheap = TRUE");
        Caller other = subscriber(b, FRUIT, "cheap = TRUE");

        a.send(new Note(1, FRUIT).with("cheap", true));
        a.send(new Note(2, FRUIT).with("cheap", false));
        a.send(new Note(3, Address.topic("news")).with("cheap", true));
        bus.settle();
        assertThat(one.letters()).containsExactly(1);
        assertThat(other.letters()).containsExactly(1);

        one.succeeds(new Request.Goodbye(Caller.CALL));
        other.succeeds(new Request.Goodbye(Caller.CALL));
        bus.settle();
        a.send(new Note(4, FRUIT).with("cheap", true));
        bus.settle();
        assertThat(bus.count(Request.Carry.class)).isEqualTo(1);
    }

    @Test
    void inAMeshEachSubscriberGetsEachPublicationOnce() throws IOException {
        Site c = bus.add("C");
        Site d = bus.add("D");
        List<Site> all = List.of(a, b, c, d);
        all.forEach(site -> site.mqsc(SUBSCRIBE));
        bus.linkBothWays(a, b);
        bus.linkBothWays(b, c);
        bus.linkBothWays(c, d);
        bus.linkBothWays(d, a);
        bus.linkBothWays(b, d);

        for (Site site : all) {
            publish(site, all.indexOf(site));
        }

        all.forEach(site -> assertThat(site.lettersOn("IN")).containsExactly(0, 1, 2, 3));
    }

    @Test
    void anEngineThatLeavesIsForgottenAllRoundACycle() throws IOException {
        Site c = bus.add("C");
        Site d = bus.add("D");
        d.mqsc(SUBSCRIBE);
        bus.linkBothWays(a, b);
        bus.linkBothWays(b, c);
        bus.linkBothWays(c, a);
        bus.link(c, d, "", "");
        assertThat(a.status("A.C")).containsEntry("ENGINES", "C,D").containsEntry("SUBCOUNT", "1");

        c.mqsc("STOP CHANNEL(C.D)\nDELETE CHANNEL(C.D)");
        bus.pass(10);

        for (Site site : List.of(a, b, c)) {
            assertThat(site.machine.state().remoteEngines().wayTo("D")).isNull();
            publish(site, 0);
        }
        assertThat(bus.count(Request.Carry.class)).isZero();
    }

    @Test
    void aSubscriptionIsRememberedThroughAnOutageAndARestart() throws IOException {
        b.mqsc(SUBSCRIBE);
        link();
        b.machine.kill();
        a.forceACheckpoint();
        a.cutPowerAndStartAgain();

        publish(a, 0);
        b.startAgain();
        bus.pass(NEXT_SEARCH);

        assertThat(b.lettersOn("IN")).containsExactly(0);
    }

    @Test
    void oneThatEndedDuringTheOutageIsForgottenAfterIt() {
        b.mqsc(SUBSCRIBE);
        link();
        a.mqsc("STOP CHANNEL(A.B)");
        b.mqsc("DELETE SUB(S)");
        publish(a, 0);

        a.mqsc("START CHANNEL(A.B)");
        bus.settle();
        publish(a, 1);

        assertThat(bus.count(Request.Carry.class)).isEqualTo(1);
        assertThat(a.machine.state().entries() + b.machine.state().entries()).isZero();
    }

    @Test
    void aTopicObjectKeepsPublicationsInOrOut() {
        b.mqsc(SUBSCRIBE + "\nDEFINE TOPIC(OUT) TOPICSTR('price/out') SUBSCOPE(QMGR)");
        a.mqsc("DEFINE TOPIC(KEPT) TOPICSTR('price/kept') PUBSCOPE(QMGR)");
        link();

        a.send(new Note(0, Address.topic("price/kept/x")));
        a.send(new Note(1, Address.topic("price/out/x")));
        publish(a, 2);

        assertThat(b.lettersOn("IN")).containsExactly(2);
    }

    @Test
    void aTopicThatRetainsCountsAsASubscriber() {
        b.mqsc("DEFINE TOPIC(T) TOPICSTR('price') RETAGE(60)");
        link();

        publish(a, 0);

        assertThat(b.machine.state().catalog().retentions().get("T").backlog().size())
                .isEqualTo(1);
    }

    @Test
    void aTemporaryTopicGetsItsRepliesAndNoWildcardDrawsItsPublications() {
        b.mqsc("DEFINE QLOCAL(ALL)\nDEFINE SUB(S) TOPICSTR('#') DEST(ALL)");
        bus.linkBothWays(a, b);
        Address replies = new Address(Address.Kind.TEMPORARY_TOPIC, "ID:01");
        a.caller.succeeds(new Request.CreateTemporary(Caller.CALL, replies, ""));
        a.caller.consume(replies);

        a.send(new Note(0, replies));
        a.send(new Note(1, IN_AT_B).replyTo(replies));
        bus.settle();
        b.send(new Note(2, b.browse("IN").get(0).header().replyTo()));
        bus.settle();

        assertThat(a.caller.letters()).containsExactly(0, 2);
        assertThat(b.depthOf("ALL") + b.depthOf(DEAD_LETTERS)).isZero();
    }

    @Test
    void aPublisherIsToldWhichChannelLacksItsQueue() {
        b.mqsc(SUBSCRIBE);
        link();

        a.mqsc("STOP CHANNEL(A.B)\nDELETE QLOCAL(B)");
        a.caller.isRefused(
                MachineFixture.sendOf(new Note(0, FRUIT)),
                Refusal.Code.INVALID_DESTINATION,
                "the channel A.B needs it");

        a.mqsc("DELETE CHANNEL(A.B)");
        publish(a, 0);
    }

    @Test
    void aPublicationThatOneSubscriptionRefusesIsDeadLetteredAndCanBeRedrivenToAll() {
        b.mqsc(SUBSCRIBE + "\nDEFINE QLOCAL(FULL) MAXDEPTH(0)\nDEFINE SUB(F) TOPICSTR('price/#') DEST(FULL)");
        a.mqsc(SUBSCRIBE);
        bus.link(a, b, "", "MRRTY(0)");
        bus.link(b, a, "", "");
        publish(a, 0);
        assertThat(b.lettersOn("IN")).isEmpty();

        b.mqsc("ALTER QLOCAL(FULL) MAXDEPTH(1)");
        b.caller.administer(MachineFixture.command(Verb.REDRIVE, Subject.QUEUE, DEAD_LETTERS));
        bus.settle();

        assertThat(List.of(a.lettersOn("IN"), b.lettersOn("IN"), b.lettersOn("FULL")))
                .containsOnly(List.of(0));
    }

    private Caller subscriber(Site site, Address topic, String selector) {
        Caller subscriber = Caller.of(site.machine);
        subscriber.consume(Source.of(topic, selector, false));
        bus.settle();
        return subscriber;
    }

    private void publish(Site site, int number) {
        site.send(new Note(number, FRUIT));
        bus.settle();
    }
}
