package dev.detent.it.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.MessageFormatRuntimeException;
import jakarta.jms.Session;
import jakarta.jms.TransactionInProgressException;
import jakarta.jms.TransactionInProgressRuntimeException;
import jakarta.jms.XAConnection;
import jakarta.jms.XAJMSContext;
import jakarta.jms.XAQueueConnection;
import jakarta.jms.XASession;
import jakarta.jms.XATopicConnection;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;

class XaFormsTest extends JmsFixture {
    @Test
    void aSessionsWorkBelongsToItsBranch() throws Exception {
        send(QUEUE, "in");
        try (XAConnection xa = factory.createXAConnection()) {
            xa.start();
            XASession enlisted = xa.createXASession();
            XAResource resource = enlisted.getXAResource();
            Xid xid = Xids.next();
            resource.start(xid, XAResource.TMNOFLAGS);
            assertThat(take(enlisted.getSession().createConsumer(QUEUE), 1)).containsExactly("in");
            send(enlisted.getSession(), OTHER_QUEUE, "out");

            assertThat(enlisted.getTransacted()).isTrue();
            assertThatThrownBy(enlisted::commit).isInstanceOf(TransactionInProgressException.class);
            assertThatThrownBy(enlisted::rollback).isInstanceOf(TransactionInProgressException.class);
            resource.end(xid, XAResource.TMSUCCESS);
            assertThat(resource.prepare(xid)).isEqualTo(XAResource.XA_OK);
            assertThat(drain(session.createConsumer(OTHER_QUEUE))).isEmpty();
            resource.commit(xid, false);
        }
        assertThat(drain(session.createConsumer(QUEUE))).isEmpty();
        assertThat(drain(session.createConsumer(OTHER_QUEUE))).containsExactly("out");
    }

    @Test
    void aContextConsumesABodyThatDoesNotFitOnlyInsideABranch() throws Exception {
        send(QUEUE, "a", "b");
        try (XAJMSContext context = factory.createXAContext()) {
            JMSConsumer consumer = context.getContext().createConsumer(QUEUE);
            Xid xid = Xids.next();
            assertThatThrownBy(() -> consumer.receiveBody(byte[].class))
                    .isInstanceOf(MessageFormatRuntimeException.class);

            context.getXAResource().start(xid, XAResource.TMNOFLAGS);
            assertThatThrownBy(() -> consumer.receiveBody(byte[].class))
                    .isInstanceOf(MessageFormatRuntimeException.class);
            assertThat(consumer.receiveBody(String.class)).isEqualTo("b");
            assertThatThrownBy(context::commit).isInstanceOf(TransactionInProgressRuntimeException.class);
            context.getXAResource().end(xid, XAResource.TMSUCCESS);
            context.getXAResource().rollback(xid);
        }
        assertThat(drain(session.createConsumer(QUEUE))).containsExactly("a#2", "b#2");
    }

    @Test
    void theQueueAndTopicFormsKeepToTheirDomainAndAlsoMakeOrdinarySessions() throws Exception {
        try (XAQueueConnection queues = factory.createXAQueueConnection();
                XATopicConnection topics = factory.createXATopicConnection()) {
            assertThatThrownBy(queues.createXAQueueSession().getQueueSession()::createTemporaryTopic)
                    .isInstanceOf(IllegalStateException.class);
            assertThatThrownBy(topics.createXATopicSession().getTopicSession()::createTemporaryQueue)
                    .isInstanceOf(IllegalStateException.class);

            Session local = queues.createSession(Session.SESSION_TRANSACTED);
            send(local, QUEUE, "a");
            local.commit();
        }
        assertThat(drain(session.createConsumer(QUEUE))).containsExactly("a");
    }
}
