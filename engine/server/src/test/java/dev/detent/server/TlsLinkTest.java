package dev.detent.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.jms.AdminClient;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TlsLinkTest extends TlsFixture {
    private static final String[] QUICK = {"sib.trm.linger=0", "sib.trm.retry=100ms"};

    private AdminClient sending;
    private AdminClient receiving;

    @Test
    void aMessageCrossesOnceBothEndsHaveWhatTheyDemand() throws Exception {
        Server a = start("A", QUICK);
        Server b = start("B", "tls.client-auth=optional");
        link(b);
        awaitStatus("speaks only TLS");

        alterSender("SSLCIPH=ANY_TLS12", "SSLPEER=CN=C*");
        awaitStatus("CN=B,O=Bank does not match SSLPEER");

        alterReceiver("SSLCIPH=ANY_TLS13", "SSLPEER=O=Other");
        alterSender("SSLPEER=o=bank, CN=B*");
        awaitStatus("does not allow TLSv1.2");

        alterSender("SSLCIPH=TLS_CHACHA20_POLY1305_SHA256");
        awaitStatus("CN=A,O=Bank does not match SSLPEER");

        alterReceiver("SSLPEER=CN=A");
        awaitStatus("RUNNING");
        run(receiving, Verb.DEFINE, Subject.QUEUE, "orders");
        run(sending, Verb.DEFINE, Subject.REMOTE, "orders", "RNAME=orders", "RQMNAME=B");
        Session out = connect(urlOf(a)).createSession();
        String text = "0123456789".repeat(50_000);
        out.createProducer(out.createQueue("orders")).send(out.createTextMessage(text));
        Connection connection = connect(urlOf(b));
        connection.start();
        Session in = connection.createSession();
        assertThat(in.createConsumer(in.createQueue("orders")).receive(60_000).getBody(String.class))
                .isEqualTo(text);
    }

    @Test
    void aReceiverNeedsACertificateUnlessItIsOptional() throws Exception {
        start("A", QUICK);
        link(start("B"));
        alterReceiver("SSLCIPH=ANY");
        alterSender("SSLCIPH=ECDHE_ECDSA_AES_256_GCM_SHA384");
        awaitStatus("needs the sender's certificate");

        alterReceiver("SSLCAUTH=OPTIONAL");
        awaitStatus("RUNNING");
    }

    @Test
    void neitherEndDoesWithoutTheTlsThatItDemands() throws Exception {
        start("A", QUICK);
        link(startPlain("B"));
        alterReceiver("SSLCIPH=ANY");
        awaitStatus("The channel needs TLS");

        alterSender("SSLCIPH=ANY");
        awaitStatus("does not speak TLS");
        assertThatThrownBy(() -> alterSender("SSLCIPH=TLS_RSA_WITH_AES_128_CBC_SHA"))
                .hasMessageContaining("SSLCIPH must be");
        assertThatThrownBy(() -> alterSender("SSLPEER=mq1")).hasMessageContaining("SSLPEER must be");
    }

    @Test
    void aSenderVerifiesTheHost() throws Exception {
        start("A", QUICK);
        link(start("B", AUTHORITY.server("CN=B", List.of("mq.example.com"))));
        alterSender("SSLCIPH=ANY");

        awaitStatus("not valid for the host 127.0.0.1");
    }

    @Test
    void aSenderLeavesLoopbackWithoutTlsOnlyIfSecurityIsOff() throws Exception {
        Server guarded = start("A", QUICK);
        Server receiver = startPlain("B");
        link(receiver);

        // It is no loopback address, yet it leads to this host.
        alterSender("CONNAME=0.0.0.0:" + receiver.port());
        awaitStatus("beyond loopback needs TLS");

        guarded.close();
        start("A", "security=off", "sib.trm.retry=100ms");
        sending = admin("A");
        awaitStatus("RUNNING");
    }

    private void link(Server receiver) throws Exception {
        sending = admin("A");
        receiving = admin("B");
        run(receiving, Verb.DEFINE, Subject.CHANNEL, "TO.B", "CHLTYPE=RCVR");
        run(sending, Verb.DEFINE, Subject.QUEUE, "B", "USAGE=XMITQ");
        run(
                sending,
                Verb.DEFINE,
                Subject.CHANNEL,
                "TO.B",
                "CHLTYPE=SDR",
                "XMITQ=B",
                "CONNAME=127.0.0.1:" + receiver.port());
        run(sending, Verb.START, Subject.CHANNEL, "TO.B");
    }

    private void alterSender(String... attributes) throws JMSException {
        run(sending, Verb.ALTER, Subject.CHANNEL, "TO.B", attributes);
    }

    private void alterReceiver(String... attributes) throws JMSException {
        run(receiving, Verb.ALTER, Subject.CHANNEL, "TO.B", attributes);
    }

    private void awaitStatus(String words) {
        patiently()
                .untilAsserted(() -> assertThat(run(sending, Verb.DISPLAY, Subject.CHANNEL_STATUS, "TO.B")
                                .toString())
                        .contains(words));
    }

    private static List<Map<String, String>> run(
            AdminClient admin, Verb verb, Subject subject, String name, String... attributes) throws JMSException {
        return admin.execute(new AdminCommand(verb, subject, name, pairs(attributes)));
    }
}
