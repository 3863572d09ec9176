package dev.detent.it.group;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Ports;
import dev.detent.it.fixtures.Run;
import dev.detent.it.jms.Xids;
import dev.detent.jms.AdminClient;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.ra.Relay;
import dev.detent.runtime.Condition;
import dev.detent.runtime.Health;
import dev.detent.server.Server;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.Message;
import jakarta.jms.XAJMSContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;

class MembersTest extends GroupFixture {

    @Test
    void aClientThatIsGivenAStandbyFindsTheActiveMember() throws Exception {
        Server first = active("first");
        Server second = standby("second", first);

        send(client(second.url()), "referred");

        assertThat(conditionOf(second)).isEqualTo(Condition.STANDBY);
        eventually(() -> second.engine().health() == Health.STANDBY);
        assertThat(drain(client(first.url()))).containsExactly("referred");
    }

    @Test
    void aClientAndItsFactoryFollowATakeoverToAMemberThatTheirUrlDoesNotName() throws Exception {
        Server first = active("first");
        standby("second", first);
        DetentConnectionFactory factory = factory(first.url());
        JMSContext client = closeLater(factory.createContext());
        send(client, "before");

        first.close();
        send(client, "after");

        assertThat(drain(closeLater(factory.createContext()))).containsExactly("before", "after");
    }

    @Test
    void aConsumerKeepsWhatItHasNotAcknowledged() throws Exception {
        Server first = active("first");
        standby("second", first);
        JMSContext client = closeLater(factory(first.url()).createContext(JMSContext.CLIENT_ACKNOWLEDGE));
        send(client, "held");
        JMSConsumer consumer = client.createConsumer(ORDERS);
        Message held = consumer.receive();

        first.close();
        send(client, "next");
        held.acknowledge();

        assertThat(consumer.receiveBodyNoWait(String.class)).isEqualTo("next");
        assertThat(consumer.receiveNoWait()).isNull();
    }

    @Test
    void aBranchThatOneMemberPreparedIsCommittedByTheNext() throws Exception {
        Server first = active("first");
        Server second = standby("second", first);
        XAJMSContext client = closeLater(factory(first.url()).createXAContext());
        XAResource resource = client.getXAResource();
        Xid xid = Xids.next();
        resource.start(xid, XAResource.TMNOFLAGS);
        send(client, "prepared");
        resource.end(xid, XAResource.TMSUCCESS);
        resource.prepare(xid);

        first.close();
        resource.commit(xid, false);

        assertThat(drain(client(second.url()))).containsExactly("prepared");
    }

    /** Left to the usual heartbeat, the send would fail when its {@code call.timeout} ends. */
    @Test
    void aClientLeavesAFrozenMemberWithoutBeingTold() throws Exception {
        int port = Ports.reserve();
        Relay relay = closeLater(new Relay(port));
        Server first = active("first", "port=" + port, "advertise=" + relay.address());
        Server second = standby("second", first);
        JMSContext client = client(relay.url() + "?sib.trm.linger=60s&connect.timeout=60s");
        send(client, "before");

        relay.stall();
        first.close();
        send(client, "after");

        String frozenFirst = relay.url() + ",127.0.0.1:" + second.port() + "?sib.trm.linger=60s&connect.timeout=10m";
        assertThat(drain(client(frozenFirst))).containsExactly("before", "after");
    }

    @Test
    void aDeposedMemberConfirmsNothingAndReturnsAsAStandby() throws Exception {
        Server only = active("only");
        JMSContext client = client(only.url());
        send(client, "before");

        deposeOwner();
        CompletableFuture<Void> sent = CompletableFuture.runAsync(() -> send(client, "after"));
        awaitCondition(only, Condition.STANDBY);
        eventually(() -> only.engine().health() == Health.NO_ACTIVE_MEMBER);
        assertThat(sent).isNotDone();
        assertThat(only.stopped()).isNotDone();

        vacateStore();
        sent.join();
        assertThat(drain(client)).containsExactly("before", "after");
    }

    @Test
    void aMemberWhoseDatabaseDoesNotAnswerIsAliveButNotReady() throws Exception {
        Server only = active("only");

        update("SET EXCLUSIVE 1");
        try {
            eventually(() -> only.engine().health() == Health.STORE_STALLED);
        } finally {
            update("SET EXCLUSIVE 0");
        }

        assertThat(Health.STORE_STALLED).matches(health -> health.isAlive() && !health.isReady());
        eventually(() -> only.engine().health() == Health.READY);
    }

    @Test
    void aDatabaseThatGoesBackIsHeldAndItsRepeatsAreFlagged() throws Exception {
        Server member = active("first");
        try (JMSContext client = factory(member.url()).createContext()) {
            send(client, "twice");
            update("CREATE TABLE replica AS SELECT MAX(pos) AS reached FROM detent_log");
            assertThat(drain(client)).containsExactly("twice");
        }
        deposeOwner();
        awaitCondition(member, Condition.STANDBY);
        update("UPDATE detent_store SET reached_pos = 0");
        update("DELETE FROM detent_log WHERE pos > (SELECT reached FROM replica)");

        eventually(() -> member.engine().health() == Health.HELD);
        administer(member, new AdminCommand(AdminCommand.Verb.RESUME, Subject.ENGINE, "", Map.of()));
        Message again = client(member.url()).createConsumer(ORDERS).receiveNoWait();
        assertThat(again.getBody(String.class)).isEqualTo("twice");
        assertThat(again.getJMSRedelivered()).isTrue();
    }

    @Test
    void aFirstConnectionWaitsForATakeoverForAsLongAsItMayLinger() throws Exception {
        Server only = active("only");
        Relay relay = closeLater(new Relay(only.port()));
        deposeOwner();
        awaitCondition(only, Condition.STANDBY);
        assertThatThrownBy(() -> client(only.url() + "?sib.trm.linger=0")).hasMessageContaining("is a standby");

        CompletableFuture<JMSContext> waiting = CompletableFuture.supplyAsync(factory(relay.url())::createContext);
        eventually(() -> relay.connectionsMade() > 1);
        vacateStore();

        assertThat(drain(closeLater(waiting.join()))).isEmpty();
    }

    @Test
    void aClientDoesNotFollowItsGroupToAnotherStore() throws Exception {
        Server first = active("first");
        JMSContext client = client(patient(first.url()) + "&reconnect.timeout=1s");
        first.close();
        Map<String, String> alone = Map.of("port", "" + first.port(), "http.port", "0", "store.segment-size", "1MiB");
        Server stranger = closeLater(Server.start(folder.resolve("stranger"), Settings.of(alone, "the test")));

        assertThatThrownBy(() -> send(client, "lost")).hasMessageContaining("reconnect.timeout");
        assertThat(drain(client(stranger.url()))).isEmpty();
    }

    /** As when the active member is on another host, and another group has its port on this one. */
    @Test
    void aClientIsNotReferredToAnotherGroupAndHearsThatALoopbackAddressMayBeWhy() throws Exception {
        Server stranger = active("stranger", "store.jdbc.table-prefix=other_");
        Server first = active("first", "advertise=127.0.0.1:" + stranger.port());
        Server second = standby("second", first);

        await().atMost(Run.PATIENCE)
                .untilAsserted(() -> assertThatThrownBy(() -> client(second.url() + "?sib.trm.linger=0"))
                        .hasMessageContainingAll("another store", "bind and advertise"));
    }

    @Test
    void aStandbysTokenLeadsToTheActiveMemberButIsGoodOnlyAtThatStandby() throws Exception {
        Server first = active("first");
        Server second = standby("second", first);

        try (AdminClient admin =
                new AdminClient(patient(second.url()), second.access().token())) {
            assertThat(admin.referredTo()).isEqualTo(first.url());
            assertThat(admin.execute(AdminCommand.display(Subject.ENGINE, "")).get(0))
                    .containsEntry("NAME", "first");
        }
        assertThatThrownBy(() -> membersAt(second.url(), "a guess")).isInstanceOf(JMSSecurityException.class);
        assertThat(membersAt(second.url(), first.access().token())).hasSize(2);
        assertThatThrownBy(() -> membersAt(first.url(), second.access().token()))
                .isInstanceOf(JMSSecurityException.class);
    }

    @Test
    void aStartUpScriptDoesNotUndoChangesWhenItsMemberIsActiveAgain() throws Exception {
        Path script = Files.writeString(folder.resolve("start.mqsc"), "DEFINE QLOCAL('orders') MAXDEPTH(5) REPLACE");
        Server only = active("only", "startup.script=" + script);
        AdminCommand display = AdminCommand.display(Subject.QUEUE, "orders");
        assertThat(administer(only, display).get(0)).containsEntry("MAXDEPTH", "5");
        administer(only, new AdminCommand(AdminCommand.Verb.ALTER, Subject.QUEUE, "orders", Map.of("MAXDEPTH", "9")));

        deposeOwner();
        awaitCondition(only, Condition.STANDBY);
        vacateStore();
        awaitCondition(only, Condition.READY);

        assertThat(administer(only, display).get(0)).containsEntry("MAXDEPTH", "9");
    }

    @Test
    void aFullStoreDoesNotGrowUnderPollsAndCanStillBeDrained() throws Exception {
        Server only = active("only", "store.segment-size=64KiB", "store.jdbc.max-size=256KiB");
        JMSContext client = client(only.url());
        JMSConsumer idle = client.createConsumer(client.createQueue("empty"));
        List<String> sent = new ArrayList<>();
        assertThatThrownBy(() -> {
                    for (String text = "x".repeat(40_000); sent.size() < 100; sent.add(text)) {
                        send(client, text);
                    }
                })
                .hasMessageContaining("store is full");

        for (int i = 0; i < 1000; i++) {
            assertThat(idle.receiveNoWait()).isNull();
        }

        eventually(() -> logBytes() < sent.size() * 40_000L + 100_000);
        assertThat(drain(client)).isEqualTo(sent);
    }

    @Test
    void aMemberStartsAndStopsWhileItsDatabaseIsAway() throws Exception {
        Server server = member("early", "store.jdbc.url=jdbc:h2:tcp://127.0.0.1:" + Ports.reserve() + "/mem:away");
        assertThat(conditionOf(server)).isEqualTo(Condition.STANDBY);

        server.close();
        assertThat(server.stopped()).isCompleted();
    }

    @Test
    void aFolderServesOneKindOfStore() throws Exception {
        Settings alone = Settings.of(Map.of("port", "0", "http.port", "0", "store.segment-size", "1MiB"), "the test");
        active("member").close();
        Server.start(folder.resolve("alone"), alone).close();

        assertThatThrownBy(() -> Server.start(folder.resolve("member"), alone)).hasMessageContaining("failover group");
        assertThatThrownBy(() -> member("alone")).hasMessageContaining("holds a file store");
        assertThatThrownBy(() -> member("member", "store=raft")).hasMessageContaining("group with store=jdbc");
    }

    private static List<Map<String, String>> membersAt(String url, String token) throws JMSException {
        try (AdminClient admin = new AdminClient(patient(url), token)) {
            return admin.execute(AdminCommand.display(Subject.MEMBER, "*"));
        }
    }
}
