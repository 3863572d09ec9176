package dev.detent.server.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.detent.wire.AdminCommand.Subject;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.XAJMSContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;

/** Checks, as its users would, that an engine has all that {@link History} left. That uses it up. */
record Contents(Site site, Properties shown, int level) {
    /** Whatever a restore keeps too. */
    void checkAll() throws Exception {
        checkDefinitions();
        checkRights();
        try (JMSContext context = site.client()) {
            checkIndexes(context);
            checkMessages(context);
            checkBranches(context);
        }
        checkFailures();
        checkPublications();
    }

    /** What holds only while the store has its identity. It comes first. */
    void checkContinuity() throws Exception {
        assertThat(site.row(Subject.ENGINE, ""))
                .containsEntry("STORE", shown.getProperty(History.STORE))
                .containsEntry("HELD", "NO");
        try (ForgetfulClient returning = new ForgetfulClient(site)) {
            assertThat(returning.welcome.past().completed()).containsExactly(ForgetfulClient.CALL);
            returning.sayRestored();
        }
        try (JMSContext context = site.client()) {
            String after = "news?from=" + shown.getProperty(History.POSITION);
            assertThat(texts(context.createConsumer(context.createTopic(after)), 1))
                    .containsExactly("news 4");
            assertThat(browse(context, "mortal", null).get(0).getJMSRedelivered())
                    .isFalse();
        }
    }

    /** It comes last. */
    void checkLinkTo(Path folder) throws Exception {
        assertThat(site.row(Subject.CHANNEL_STATUS, "FAR.HOME")).containsEntry("STATUS", "STOPPED");
        assertThat(site.row(Subject.CHANNEL_STATUS, History.CHANNEL))
                .containsAllEntriesOf(Map.of("STATUS", "STOPPED", "LSTSEQNO", "2", "CURSEQNO", "3", "INDOUBT", "YES"));
        try (JMSContext context = site.client()) {
            context.createProducer().send(context.createTopic("weather"), "for a subscriber of whom it had heard");
        }
        try (Site far = Site.serving(folder, Site.settings("name=FAR"));
                JMSContext context = far.client()) {
            far.mqsc("ALTER QLOCAL('in') PUT(ENABLED)");
            site.mqsc(
                    "ALTER CHANNEL(HOME.FAR) CHLTYPE(SDR) " + History.connectionTo(far) + "\nSTART CHANNEL(HOME.FAR)");
            site.await(Subject.CHANNEL_STATUS, History.CHANNEL, "LSTSEQNO", "5");
            site.mqsc("STOP CHANNEL(HOME.FAR) MODE(FORCE)");
            assertThat(texts(context, "in", 5))
                    .containsExactly("1", "2", "3", "4", "for a subscriber of whom it had heard");
        }
    }

    private void checkDefinitions() throws IOException {
        Map<String, String> expected = new HashMap<>();
        shown.stringPropertyNames().stream()
                .filter(key -> key.contains(" "))
                .forEach(key -> expected.put(key, shown.getProperty(key)));
        assertThat(expected).containsEntry("ANY_QUEUE specimens MAXDEPTH", "50");

        assertThat(site.definitions())
                .containsAllEntriesOf(expected)
                .doesNotContainKeys("ANY_QUEUE scratch QUEUE", "PROCESS forgotten PROCESS");
        assertThat(site.row(Subject.ENGINE, "")).containsEntry("FORMAT", Integer.toString(level));
    }

    private void checkRights() throws JMSException {
        assertThatExceptionOfType(JMSSecurityRuntimeException.class)
                .isThrownBy(() -> site.factory().createContext().start());
        try (JMSContext bob = site.factory().createContext("bob", History.PASSWORD)) {
            History.send(bob, "apps.in", "by a right of his group");
            assertThatExceptionOfType(JMSSecurityRuntimeException.class)
                    .isThrownBy(() -> bob.createConsumer(bob.createQueue("large")));
        }
        try (JMSContext ada = site.factory().createContext("ada", History.PASSWORD)) {
            assertThat(texts(ada, "apps.in", 1)).containsExactly("by a right of his group");
        }
    }

    /** These go by stored hashes. */
    private void checkIndexes(JMSContext context) throws JMSException {
        assertThat(browse(context, Specimens.QUEUE, "JMSCorrelationID = 'specimen 3'"))
                .hasSize(1);
        assertThat(browse(context, "mortal", "JMSMessageID = '" + shown.getProperty(History.MESSAGE_ID) + "'"))
                .hasSize(1);
        assertThat(browse(context, "grouped", "JMSXGroupID = 'a'")).hasSize(2);
    }

    private void checkMessages(JMSContext context) throws Exception {
        Specimens.check(receive(context.createConsumer(context.createQueue(Specimens.QUEUE)), Specimens.COUNT));
        assertThat(only(context, "large").getBody(byte[].class)).isEqualTo(History.largeBody());
        Message mortal = only(context, "mortal");
        assertThat(mortal.getJMSExpiration() - mortal.getJMSTimestamp()).isEqualTo(History.LIFETIME.toMillis());
        assertThat(texts(context, "grouped", 3))
                .containsExactlyInAnyOrder("a1", "b1", "a2")
                .containsSubsequence("a1", "a2");
        assertThat(texts(context, "moved", 1)).containsExactly("moved");
        assertThat(only(context, "unconfirmed").getBody(byte[].class)).hasSize(1);
        assertThat(texts(context, "expired", 0)).isEmpty();
        assertThat(texts(context, "delayed", 0)).isEmpty();
        assertThat(site.row(Subject.QUEUE_STATUS, "delayed")).containsEntry("DELAYED", "1");
    }

    private void checkFailures() throws JMSException {
        try (JMSContext context = site.client(JMSContext.SESSION_TRANSACTED)) {
            Message dead = only(context, "dead");
            assertThat(dead.getBody(String.class)).isEqualTo("dead letter");
            assertThat(dead.getStringProperty("JMS_Detent_DeadLetterOrigin")).isEqualTo("queue poison");
            context.commit();

            assertThat(only(context, "counted").getIntProperty("JMSXDeliveryCount"))
                    .isEqualTo(2);
            context.rollback(); // With the stored failure, that reaches its threshold.
            assertThat(texts(context, "dead", 1)).containsExactly("failed once");
        }
    }

    private void checkBranches(JMSContext context) throws Exception {
        assertThat(texts(context, "xa.in", 0)).isEmpty();
        assertThat(texts(context, "xa.out", 1)).containsExactly("committed by an administrator");
        try (XAJMSContext manager =
                site.factory().createXAContext("", site.engine().adminToken())) {
            XAResource resource = manager.getXAResource();
            assertThat(resource.recover(XAResource.TMSTARTRSCAN | XAResource.TMENDRSCAN))
                    .extracting(xid -> xid.getGlobalTransactionId()[0])
                    .containsExactlyInAnyOrder((byte) 1, (byte) 2);
            resource.commit(History.PREPARED, false);
            assertThatExceptionOfType(XAException.class)
                    .isThrownBy(() -> resource.rollback(History.HEURISTIC))
                    .matches(outcome -> outcome.errorCode == XAException.XA_HEURCOM);
        }
        assertThat(texts(context, "xa.out", 1)).containsExactly("sent in a branch");
        assertThat(site.row(Subject.QUEUE, "xa.in")).containsEntry("CURDEPTH", "0");
    }

    private void checkPublications() throws JMSException {
        try (JMSContext context = site.client()) {
            context.setClientID("trader");
            var prices = context.createTopic("prices/tea");
            context.createProducer().setProperty("price", 7).send(prices, "at 7");

            assertThat(texts(context.createDurableConsumer(prices, "dear", "price > 10", false), 1))
                    .containsExactly("at 50");
            assertThat(texts(context.createSharedDurableConsumer(prices, "all"), 3))
                    .containsExactly("at 5", "at 50", "at 7");
            assertThat(texts(context, "copies", 3)).containsExactly("at 5", "at 50", "at 7");
            assertThat(texts(context.createConsumer(context.createTopic("news?from=oldest")), 2))
                    .containsExactly("news 3", "news 4");
        }
    }

    private static List<Message> browse(JMSContext context, String queue, String selector) throws JMSException {
        List<Message> found = new ArrayList<>();
        try (var browser = context.createBrowser(context.createQueue(queue), selector)) {
            for (Enumeration<?> all = browser.getEnumeration(); all.hasMoreElements(); ) {
                found.add((Message) all.nextElement());
            }
        }
        return found;
    }

    private static Message only(JMSContext context, String queue) {
        return receive(context.createConsumer(context.createQueue(queue)), 1).get(0);
    }

    static List<String> texts(JMSContext context, String queue, int count) throws JMSException {
        return texts(context.createConsumer(context.createQueue(queue)), count);
    }

    private static List<String> texts(JMSConsumer consumer, int count) throws JMSException {
        List<String> texts = new ArrayList<>();
        for (Message message : receive(consumer, count)) {
            texts.add(message.getBody(String.class).strip());
        }
        return texts;
    }

    /** Fails unless there are exactly so many. */
    static List<Message> receive(JMSConsumer consumer, int count) {
        try (consumer) {
            List<Message> messages = new ArrayList<>();
            while (messages.size() < count) {
                messages.add(consumer.receive(Site.PATIENCE.toMillis()));
                assertThat(messages).doesNotContainNull();
            }
            assertThat(consumer.receiveNoWait()).isNull();
            return messages;
        }
    }
}
