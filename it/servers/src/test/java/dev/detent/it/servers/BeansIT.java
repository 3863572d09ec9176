package dev.detent.it.servers;

import static dev.detent.it.servers.site.Site.DATABASE;
import static dev.detent.it.servers.site.Site.ENGINE;
import static dev.detent.it.servers.site.Site.SERVER;
import static dev.detent.it.servers.site.Site.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.it.servers.app.CarefulBean;
import dev.detent.it.servers.app.Console;
import dev.detent.it.servers.app.FickleBean;
import dev.detent.it.servers.app.LegacyBean;
import dev.detent.it.servers.app.ManualBean;
import dev.detent.it.servers.app.SharedBean;
import dev.detent.it.servers.app.SharedManualBean;
import dev.detent.it.servers.app.Teller;
import dev.detent.it.servers.site.Archives;
import jakarta.jms.JMSContext;
import java.util.List;
import java.util.Map;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class BeansIT extends Client {
    @Deployment(testable = false)
    static WebArchive application() {
        return Archives.war(
                        "beans",
                        Console.class,
                        Teller.class,
                        ManualBean.class,
                        FickleBean.class,
                        CarefulBean.class,
                        SharedBean.class,
                        SharedManualBean.class,
                        LegacyBean.class)
                .addAsWebInfResource("sib-ejb-jar.xml", "ejb-jar.xml");
    }

    @Test
    void aRollbackUndoesTheDeliveryAndAllThatTheBeanDid() {
        sendFickle("twice", 2);

        awaitConsumed("fickle");
        awaitLedger("twice", List.of("twice, delivery 2"));
        assertThat(drain("twice")).containsExactly("twice, delivery 2");
    }

    @Test
    void aMessageThatIsAlwaysRolledBackIsDeadLettered() throws Exception {
        ENGINE.setAttributes("fickle", Map.of("BOTHRESH", "3", "BOQNAME", "fickle.failed"));

        sendFickle("poison", 4);

        awaitConsumed("fickle");
        assertThat(drain("fickle.failed")).containsExactly("poison");
        assertThat(drain("poison")).isEmpty();
        assertThat(DATABASE.entries("poison")).isEmpty();
    }

    @Test
    void aBeanManagedTransactionLeavesTheDeliveryOutAndAnExceptionRepeatsIt() {
        send("manual", List.of("by hand"));

        awaitConsumed("manual");
        awaitLedger("manual", List.of("manual, delivery 1", "manual, delivery 2"));
    }

    @Test
    void beansThatShareASubscriptionGetEachMessageOnceBetweenThem() {
        patiently("both beans").until(() -> ENGINE.countOfSubscription("desk", "IPPROCS") >= 2);
        List<String> stories = numbered("story", 40);

        try (JMSContext context = ENGINE.connect()) {
            stories.forEach(story -> context.createProducer().send(context.createTopic("news"), story));
        }

        patiently("the last story").until(() -> ENGINE.countOfSubscription("desk", "ACKNOWLEDGED") == stories.size());
        awaitLedger("story", stories);
    }

    @Test
    void aDescriptorWrittenForSibDeploysWithAllItsProperties() throws Exception {
        send("orders", List.of("legacy"));

        awaitLedger("legacy", List.of("legacy"));
        // A server only warns of a property that the adapter lacks.
        assertThat(SERVER.printed()).doesNotContain("J2CA8501E", "WFLYEJB0006", "RAR7097", "RAR8000");
    }

    @Test
    void aDatabaseOutagePausesTheBeanBeforeAGoodMessageIsDeadLettered() throws Exception {
        ENGINE.setAttributes("careful", Map.of("BOTHRESH", "2", "BOQNAME", "careful.failed"));
        List<String> messages = numbered("careful", 10);

        DATABASE.stop();
        try {
            send("careful", messages);
            patiently("the pause")
                    .until(() -> SERVER.call("beans", "state?CarefulBean").equals("PAUSED"));
            patiently("the last rollback").until(() -> ENGINE.count("careful", "HELD") == 0);
            assertThat(ENGINE.count("careful", "CURDEPTH")).isEqualTo(messages.size());
        } finally {
            DATABASE.start();
        }
        SERVER.call("beans", "resume?CarefulBean");

        awaitConsumed("careful");
        assertThat(drain("careful.failed")).isEmpty();
        awaitLedger("careful", messages);
    }

    @Test
    @Tag("remote")
    void theContainerSignsOnWithItsOwnLoginAndNotTheAdapters() throws Exception {
        assertThatThrownBy(() -> SERVER.call("beans", "audit?refused")).hasMessageContaining("password");

        ENGINE.addAuditor();
        SERVER.call("beans", "audit?admitted");

        assertThat(drain("audit")).containsExactly("admitted");
    }

    private static void sendFickle(String body, int succeedAt) {
        try (JMSContext context = ENGINE.connect()) {
            context.createProducer()
                    .setProperty("succeedAt", succeedAt)
                    .setJMSReplyTo(context.createQueue(body))
                    .send(context.createQueue("fickle"), body);
        }
    }
}
