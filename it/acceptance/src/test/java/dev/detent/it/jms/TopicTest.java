package dev.detent.it.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.Connection;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import org.junit.jupiter.api.Test;

class TopicTest extends JmsFixture {
    @Test
    void eachSubscriberGetsWhatWasPublishedWhileItExisted() throws Exception {
        send(TOPIC, "unheard");
        MessageConsumer early = elsewhere(TOPIC);
        send(TOPIC, "a");
        MessageConsumer late = elsewhere(TOPIC);
        MessageConsumer choosy = session.createConsumer(TOPIC, "JMSPriority > 4");
        send(TOPIC, "b");

        assertThat(drain(early)).containsExactly("a", "b");
        assertThat(drain(late)).containsExactly("b");
        assertThat(drain(choosy)).isEmpty();
    }

    @Test
    void noLocalLeavesOutTheConnectionsOwnMessages() throws Exception {
        MessageConsumer consumer = session.createConsumer(TOPIC, null, true);

        send(connection.createSession(), TOPIC, "own");
        send(connect(null).createSession(), TOPIC, "foreign");

        assertThat(drain(consumer)).containsExactly("foreign");
    }

    @Test
    void aSubscriberCanRecover() throws Exception {
        Session careful = connection.createSession(Session.CLIENT_ACKNOWLEDGE);
        MessageConsumer consumer = careful.createConsumer(TOPIC);
        send(TOPIC, "a", "b", "c");
        take(consumer, 2);

        careful.recover();

        assertThat(drain(consumer)).containsExactly("a#2", "b#2", "c");
    }

    @Test
    void aDurableSubscriptionKeepsMessagesWhileItsClientIsAway() throws Exception {
        Connection first = connect("billing");
        MessageConsumer consumer = first.createSession().createDurableConsumer(TOPIC, "all");
        send(TOPIC, "a", "b", "c");
        take(consumer, 2);
        first.close();
        send(TOPIC, "d");

        assertThat(drain(connect("billing").createSession().createDurableSubscriber(TOPIC, "all")))
                .containsExactly("c", "d");
    }

    @Test
    void changingADurableSubscriptionStartsItAfresh() throws Exception {
        Session owner = connect("billing").createSession();
        owner.createDurableConsumer(TOPIC, "all").close();
        send(TOPIC, "old");

        MessageConsumer changed = owner.createDurableConsumer(TOPIC, "all", "JMSPriority = 4", false);
        send(TOPIC, "new");

        assertThat(drain(changed)).containsExactly("new");
    }

    @Test
    void aDurableSubscriptionInUseCannotBeOpenedOrDeleted() throws Exception {
        Session owner = connect("billing").createSession();
        MessageConsumer consumer = owner.createDurableConsumer(TOPIC, "all");
        send(TOPIC, "dropped");

        assertThatThrownBy(() -> owner.createDurableConsumer(TOPIC, "all")).isInstanceOf(JMSException.class);
        assertThatThrownBy(() -> owner.unsubscribe("all")).isInstanceOf(JMSException.class);

        consumer.close();
        owner.unsubscribe("all");
        assertThatThrownBy(() -> owner.unsubscribe("all")).isInstanceOf(InvalidDestinationException.class);
        assertThat(drain(owner.createDurableConsumer(TOPIC, "all"))).isEmpty();
    }

    @Test
    void aDurableSubscriptionNeedsAClientId() {
        assertThatThrownBy(() -> session.createDurableConsumer(TOPIC, "all")).isInstanceOf(IllegalStateException.class);
    }
}
