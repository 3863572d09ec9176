package dev.detent.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.bridge.Site.Side;
import dev.detent.it.fixtures.Run;
import jakarta.jms.Message;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.activemq.artemis.api.jms.management.JMSManagementHelper;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Also has the commands, which are the same for any provider. */
class ArtemisTest extends CrossingFixture {
    @TempDir
    Path other;

    ArtemisTest() {
        super(Peer.ARTEMIS);
    }

    @Test
    void aSecondBridgeIsRefusedTheStateFolderButCanShowItsCounts() throws Exception {
        site.eventually().until(() -> site.bridge.out().contains("is running"));
        try (Run second = site.command("run");
                Run status = site.command("status")) {
            assertThat(second.exitsWith(4).err()).contains("Another bridge is running");
            assertThat(Site.row(status.exitsWith(0).out(), "narrow")).hasSize(6);
        }
    }

    @Test
    void aCheckListsTheRoutesAndTriesBothBrokers() throws Exception {
        assertThat(site.command("check").exitsWith(0).out()).contains("from provider queue narrow", "offer XA");
    }

    @Test
    void setsAsideUnlabelledWhatWouldLoseAPropertyByIt() throws Exception {
        try (Client provider = site.client(Side.PROVIDER)) {
            Message sent = provider.session.createObjectMessage(new File("a"));
            // As one from an AMQP sender may have. JMS would refuse the name.
            ((ActiveMQMessage) sent).getCoreMessage().putStringProperty("content-type", "file");
            provider.send("out", sent);

            assertThat(provider.receive("DETENT.BRIDGE.REFUSED").getStringProperty("content-type"))
                    .isEqualTo("file");
            assertThat(site.bridge.err()).contains(sent.getJMSMessageID() + " cannot be labelled");
        }
    }

    @Test
    void aDrainTellsByItsExitCodeWhatIsLeft() throws Exception {
        try (Client provider = site.client(Side.PROVIDER);
                Client detent = site.client(Side.DETENT)) {
            Message request = provider.text("first");
            request.setJMSReplyTo(provider.queue("kept"));
            provider.send("old", request, provider.session.createObjectMessage(new File("a")), provider.text("last"));

            // Either of these may carry the first, since a batch also ends after a time.
            assertThat(drain("refused = stop\nreply-to = keep").exitsWith(1).err())
                    .contains("java.io.File is not allowed", "is still there");
            assertThat(drain("reply-to = keep").exitsWith(5).err()).contains("1 could not cross");
            assertThat(Site.row(drain("").exitsWith(0).out(), "old")).containsExactly("3", "2", "1", "0", "0", "empty");

            assertThat(detent.browse("old")).containsExactly("first", "last");
            assertThat(detent.receive("old").getJMSReplyTo()).isEqualTo(detent.queue("kept"));
            provider.receive("DETENT.BRIDGE.REFUSED");

            Message pause = provider.session.createMessage();
            JMSManagementHelper.putOperationInvocation(pause, "queue.old", "pause");
            provider.send("activemq.management", pause);
            provider.send("old", provider.text("paused"));
            assertThat(drain("").exitsWith(5).err()).contains("the route old was withheld");
        }
    }

    /** JUnit runs these last, on the same two brokers. */
    @Nested
    @Tag("system")
    class Kills extends KillFixture {
        Kills() {
            super(ArtemisTest.this.site);
        }
    }

    private Run drain(String option) throws Exception {
        String brokers = Files.readString(site.folder.resolve(Site.FILE)).replaceFirst("(?s)\\[route.*", "");
        Files.writeString(
                other.resolve(Site.FILE),
                brokers + "[route old]\nfrom = provider queue old\nto = detent queue old\n" + option);
        // What a drain finds must not depend on how soon a broker answers.
        return Run.detent(other, "bridge", "drain", Site.FILE, "--idle", "1ms");
    }
}
