package dev.detent.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.admin.mqsc.Mqsc;
import dev.detent.admin.mqsc.Outcome;
import dev.detent.admin.mqsc.Reply;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.wire.AdminCommand;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.time.Duration;

/** For the tests of what operators do with servers. */
abstract class OperatedServers extends TlsFixture {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    JMSContext client(Server server, int mode) {
        return keep(new DetentConnectionFactory(server.url()).createContext(mode));
    }

    /** The sender's queue {@code far} leads to {@code in} on the receiver, whose name is {@code a}. */
    static void link(Server sender, Server receiver) throws IOException {
        mqsc(receiver, "DEFINE CHANNEL(B.A) CHLTYPE(RCVR)");
        mqsc(
                sender,
                "DEFINE QLOCAL('a') USAGE(XMITQ)",
                "DEFINE QREMOTE('far') RNAME('in') RQMNAME('a') XMITQ('a')",
                "DEFINE CHANNEL(B.A) CHLTYPE(SDR) CONNAME('127.0.0.1(" + receiver.port() + ")') XMITQ('a')",
                "START CHANNEL(B.A)");
        await().atMost(PATIENCE).until(() -> mqsc(sender, "DISPLAY CHSTATUS(*)").contains("RUNNING"));
    }

    static int depth(Server server, String queue) throws IOException {
        return Integer.parseInt(server.engine()
                .administrator()
                .execute(AdminCommand.display(AdminCommand.Subject.QUEUE, queue))
                .get(0)
                .get("CURDEPTH"));
    }

    /** Fails unless each command succeeds. */
    static String mqsc(Server server, String... commands) throws IOException {
        StringBuilder text = new StringBuilder();
        for (String command : commands) {
            Reply reply = Mqsc.run(server.engine().administrator(), command);
            assertThat(reply.outcome()).as(reply.text()).isEqualTo(Outcome.DONE);
            text.append(reply.text());
        }
        return text.toString();
    }
}
