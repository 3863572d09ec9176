package dev.detent.it.group;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.jms.Xids;
import dev.detent.runtime.Condition;
import dev.detent.server.Server;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.BranchId;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSProducer;
import jakarta.jms.XAJMSContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** It does not matter which member of a group a client is given. */
class AnyMemberTest extends GroupFixture {
    private final List<Server> members = new ArrayList<>();

    @BeforeEach
    void startThree() throws IOException {
        members.add(active("a"));
        members.add(member("b"));
        members.add(member("c"));
        eventually(() -> administer(members.get(0), AdminCommand.display(Subject.MEMBER, "*"))
                        .size()
                == 3);
    }

    @Test
    void eachReachesEveryMessageAlsoBySelector() {
        for (Server entrance : members) {
            JMSProducer producer = client(entrance.url()).createProducer();
            for (Server exit : members) {
                producer.setProperty("exit", exit.port()).send(ORDERS, entrance.url());
            }
        }

        for (Server exit : members) {
            JMSConsumer consumer = client(exit.url()).createConsumer(ORDERS, "exit = " + exit.port());
            for (Server entrance : members) {
                assertThat(consumer.receiveBodyNoWait(String.class)).isEqualTo(entrance.url());
            }
            assertThat(consumer.receiveNoWait()).isNull();
        }
    }

    @Test
    void eachRecoversEveryPreparedBranchAsOneResourceManagerAlsoAfterATakeover() throws Exception {
        XAResource original = resourceAt(members.get(0));
        List<Xid> prepared = new ArrayList<>();
        for (Server member : members) {
            prepared.add(BranchId.of(prepareThrough(member)));
        }
        assertEachRecovers(prepared, original);

        members.remove(0).close();
        eventually(() -> members.stream().anyMatch(member -> conditionOf(member) == Condition.READY));

        assertEachRecovers(prepared, original);
        for (int i = 0; i < prepared.size(); i++) {
            resourceAt(members.get(i % members.size())).commit(prepared.get(i), false);
        }
        assertThat(drain(client(members.get(0).url()))).hasSize(prepared.size());
    }

    private void assertEachRecovers(List<Xid> prepared, XAResource original) throws XAException {
        for (Server member : members) {
            XAResource resource = resourceAt(member);
            assertThat(resource.recover(XAResource.TMSTARTRSCAN))
                    .<Xid>extracting(BranchId::of)
                    .containsExactlyInAnyOrderElementsOf(prepared);
            assertThat(resource.isSameRM(original)).isTrue();
        }
    }

    private XAResource resourceAt(Server member) {
        return closeLater(factory(member.url()).createXAContext()).getXAResource();
    }

    private static Xid prepareThrough(Server member) throws XAException {
        try (XAJMSContext client = factory(member.url()).createXAContext()) {
            return Xids.prepare(client, () -> send(client, "prepared"));
        }
    }
}
