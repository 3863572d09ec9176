package dev.detent.it.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SharedSubscriptionTest extends JmsFixture {
    @Test
    void consumersOnTwoConnectionsDivideTheMessages() throws Exception {
        MessageConsumer first = session.createSharedConsumer(TOPIC, "audit");
        MessageConsumer second = connect(null).createSession().createSharedConsumer(TOPIC, "audit");
        MessageConsumer apart = connect("other").createSession().createSharedConsumer(TOPIC, "audit");
        send(TOPIC, numbers(200));

        // What the first has fetched ahead and leaves lying must reach the second.
        List<String> taken = new ArrayList<>(take(first, 50));
        taken.addAll(take(second, 150));

        assertThat(taken).containsExactlyInAnyOrder(numbers(200));
        assertThat(drain(first)).isEmpty();
        assertThat(drain(apart)).containsExactly(numbers(200));
    }

    @Test
    void aNonDurableOneEndsWithItsLastConsumer() throws Exception {
        MessageConsumer first = session.createSharedConsumer(TOPIC, "audit");
        MessageConsumer second = session.createSharedConsumer(TOPIC, "audit");
        send(TOPIC, "a", "b", "c");
        assertThat(take(first, 1)).containsExactly("a");
        first.close();
        assertThat(take(second, 1)).containsExactly("b");
        second.close();

        assertThat(drain(session.createSharedConsumer(TOPIC, "audit"))).isEmpty();
    }

    @Test
    void aDurableOneNeedsNoClientIdAndLastsUntilUnsubscribed() throws Exception {
        session.createSharedDurableConsumer(TOPIC, "audit").close();
        send(TOPIC, "a", "b");
        MessageConsumer consumer = connect(null).createSession().createSharedDurableConsumer(TOPIC, "audit");

        assertThat(take(consumer, 1)).containsExactly("a");
        assertThatThrownBy(() -> session.unsubscribe("audit")).hasMessageContaining("open consumer");
        consumer.close();
        session.unsubscribe("audit");
        assertThat(drain(session.createSharedDurableConsumer(TOPIC, "audit"))).isEmpty();
    }

    @Test
    void aNameInUseKeepsItsTermsAndItsKind() throws Exception {
        Session named = connect("billing").createSession();
        named.createSharedDurableConsumer(TOPIC, "audit", "size > 1");

        assertThatThrownBy(() -> named.createSharedDurableConsumer(TOPIC, "audit", "size > 2"))
                .isInstanceOf(JMSException.class);
        assertThatThrownBy(() -> named.createDurableConsumer(TOPIC, "audit")).hasMessageContaining("is shared");
        assertThatThrownBy(() -> session.createDurableConsumer(TOPIC, "audit"))
                .isInstanceOf(IllegalStateException.class);
    }
}
