package dev.detent.it.group;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.server.Servers;
import dev.detent.runtime.Condition;
import dev.detent.server.Server;
import dev.detent.wire.AdminCommand;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LinkedGroupsTest extends GroupFixture {
    private final List<String> sent = new ArrayList<>();

    @Test
    void aLinkFollowsATakeoverAtEachEnd() throws Exception {
        Server sender = active("a1", settingsOf("A"));
        Server nextSender = member("a2", settingsOf("A"));
        Server receiver = active("b1", settingsOf("B"));
        Server nextReceiver = member("b2", settingsOf("B"));
        awaitStandby(sender);
        awaitStandby(receiver);
        mqsc(receiver, "DEFINE CHANNEL(A.B) CHLTYPE(RCVR)");
        mqsc(sender, "DEFINE QLOCAL(B) USAGE(XMITQ)");
        mqsc(sender, "DEFINE QREMOTE('orders') RNAME('orders') RQMNAME(B)");
        mqsc(
                sender,
                "DEFINE CHANNEL(A.B) CHLTYPE(SDR) XMITQ(B) CONNAME('127.0.0.1(%d),127.0.0.1(%d)')"
                        .formatted(nextReceiver.port(), receiver.port()));
        mqsc(sender, "START CHANNEL(A.B)");
        JMSContext client = closeLater(factory(sender.url()).createContext(JMSContext.SESSION_TRANSACTED));

        sendSome(client);
        receiver.close();
        sendSome(client);
        sender.close();
        awaitCondition(nextSender, Condition.READY);
        sendSome(closeLater(factory(nextSender.url()).createContext(JMSContext.SESSION_TRANSACTED)));

        AdminCommand status = AdminCommand.display(AdminCommand.Subject.CHANNEL_STATUS, "A.B");
        eventually(() -> administer(nextSender, status).get(0).get("XQMSGSA").equals("0"));
        assertThat(drain(client(nextReceiver.url()))).isEqualTo(sent);
    }

    private static String[] settingsOf(String group) {
        return new String[] {"name=" + group, "store.jdbc.table-prefix=" + group + "_", "heartbeat.timeout=60s"};
    }

    private void sendSome(JMSContext client) {
        for (int i = 0; i < 200; i++) {
            sent.add("order " + sent.size());
            send(client, sent.get(sent.size() - 1));
        }
        client.commit();
    }

    private static void mqsc(Server server, String command) throws IOException {
        Servers.mqsc(server.engine().administrator(), command);
    }
}
