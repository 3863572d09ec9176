package dev.detent.it.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.Connection;
import jakarta.jms.IllegalStateException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TransactionRolledBackException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TransactionTest extends JmsFixture {
    private Session transacted;

    @BeforeEach
    void begin() throws Exception {
        transacted = connection.createSession(true, Session.CLIENT_ACKNOWLEDGE);
    }

    @Test
    void sendsAppearOnlyOnCommit() throws Exception {
        MessageConsumer consumer = session.createConsumer(QUEUE);
        send(transacted, QUEUE, "dropped", "too");
        transacted.rollback();
        send(transacted, QUEUE, "a", "b");
        assertThat(drain(consumer)).isEmpty();

        transacted.commit();

        assertThat(drain(consumer)).containsExactly("a", "b");
    }

    @Test
    void receivesAndSendsStandOrFallTogether() throws Exception {
        send(QUEUE, "a", "b", "c");
        MessageConsumer consumer = transacted.createConsumer(QUEUE);
        send(transacted, OTHER_QUEUE, take(consumer, 2).toString());
        transacted.rollback();

        send(transacted, OTHER_QUEUE, take(consumer, 2).toString());
        transacted.commit();
        transacted.close();

        assertThat(drain(elsewhere(OTHER_QUEUE))).containsExactly("[a#2, b#2]");
        assertThat(drain(elsewhere(QUEUE))).containsExactly("c");
    }

    @Test
    void closingRollsBackAndAcknowledgeIsIgnored() throws Exception {
        send(QUEUE, "a");
        next(transacted.createConsumer(QUEUE)).acknowledge();
        send(transacted, QUEUE, "dropped");

        connection.close();

        assertThat(drain(elsewhere(QUEUE))).containsExactly("a#2");
    }

    @Test
    void aFailedPipelinedSendRollsBackTheWholeTransaction() throws Exception {
        Connection owner = connect(null);
        TemporaryQueue gone = owner.createSession().createTemporaryQueue();
        send(gone, "confirms the destination");
        owner.close();
        send(QUEUE, "a");
        MessageConsumer consumer = transacted.createConsumer(QUEUE);
        next(consumer);
        send(transacted, OTHER_QUEUE, "dropped");
        send(transacted, gone, "fails");

        assertThatThrownBy(transacted::commit).isInstanceOf(TransactionRolledBackException.class);

        send(transacted, OTHER_QUEUE, describe(next(consumer)));
        transacted.commit();
        assertThat(drain(elsewhere(OTHER_QUEUE))).containsExactly("a#2");
    }

    @Test
    void aTransactionMayBeLargerThanTheSendWindow() throws Exception {
        String text = "x".repeat(100_000);
        for (int i = 0; i < 100; i++) {
            send(transacted, QUEUE, text);
        }
        transacted.commit();

        assertThat(drain(elsewhere(QUEUE)).size()).isEqualTo(100);
    }

    @Test
    void eachKindOfSessionRefusesTheOthersMethods() {
        assertThatThrownBy(transacted::recover).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(session::commit).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(session::rollback).isInstanceOf(IllegalStateException.class);
    }
}
