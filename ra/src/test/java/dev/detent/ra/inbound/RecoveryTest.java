package dev.detent.ra.inbound;

import static javax.transaction.xa.XAResource.TMENDRSCAN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSTARTRSCAN;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.arjuna.ats.arjuna.common.Uid;
import com.arjuna.ats.jta.xa.XidImple;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.ra.Relay;
import jakarta.jms.XAJMSContext;
import jakarta.resource.spi.ActivationSpec;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecoveryTest extends InboundFixture {
    @ParameterizedTest
    @CsvSource({"true, 0", "false, 1"})
    void aResourceMadeWhileTheEngineIsDownCompletesABranchLater(boolean commit, int left) throws Exception {
        prepareAReceive();
        server.close();
        ActivationSpec[] specifications = {specification("destination=orders", "url=" + url + "?sib.trm.linger=0")};
        XAResource resource = adapter.getXAResources(specifications)[0];
        assertThatExceptionOfType(XAException.class)
                .isThrownBy(() -> resource.recover(TMSTARTRSCAN))
                .satisfies(e -> assertThat(e.errorCode).isEqualTo(XAException.XAER_RMFAIL));

        startEngine();
        Xid[] found = resource.recover(TMSTARTRSCAN);
        assertThat(found).hasSize(1);
        assertThat(resource.recover(TMENDRSCAN)).isEmpty();
        if (commit) {
            resource.commit(found[0], false);
        } else {
            resource.rollback(found[0]);
        }
        assertThat(resource.recover(TMSTARTRSCAN | TMENDRSCAN)).isEmpty();
        assertThat(depth(ORDERS)).isEqualTo(left);
    }

    private void prepareAReceive() throws XAException {
        send(ORDERS, "a");
        Xid xid = new XidImple(new Uid(), true, null);
        try (XAJMSContext context = new DetentConnectionFactory(url).createXAContext()) {
            context.getXAResource().start(xid, TMNOFLAGS);
            assertThat(context.createConsumer(ORDERS).receiveNoWait()).isNotNull();
            context.getXAResource().end(xid, TMSUCCESS);
            context.getXAResource().prepare(xid);
        }
    }

    @Test
    void eachEngineHasOneResourceWhichIsConnectedOnlyDuringACall() throws Exception {
        try (Relay relay = new Relay(server.port())) {
            XAResource[] resources = adapter.getXAResources(new ActivationSpec[] {
                specification("destination=a", "url=" + relay.url()),
                specification("destination=b", "url=" + relay.url()),
                specification("destination=c")
            });
            assertThat(resources).hasSize(2);
            assertThat(relay.connectionsMade()).isZero();

            assertThat(resources[0].recover(TMSTARTRSCAN)).isEmpty();
            assertThat(relay.connectionsMade()).isOne();
            eventually(() -> assertThat(relay.openConnections()).isZero());
        }
    }

    @Test
    void itDoesNotContendForTheBeansClientId() throws Exception {
        TestBean bean =
                deploy(new TestBean(), "destination=topic://prices", "subscriptionDurability=Durable", "clientId=shop");
        awaitState(bean, EndpointMXBean.State.ACTIVE);
        prepareAReceive();

        XAResource resource = adapter.getXAResources(new ActivationSpec[] {bean.specification})[0];
        assertThat(resource.recover(TMSTARTRSCAN)).hasSize(1);
    }
}
