package dev.detent.it.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.admin.mqsc.Mqsc;
import dev.detent.admin.mqsc.Outcome;
import dev.detent.it.fixtures.Passwords;
import dev.detent.it.fixtures.Ports;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.server.Server;
import dev.detent.server.cli.monitoring.SignInCodes;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.BranchId;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.QueueBrowser;
import jakarta.jms.XAJMSContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;

/** An engine with an HTTP port, and the ways to reach it other than the console. */
final class Site implements AutoCloseable {
    private final Path data;
    private final Map<String, String> settings;
    private final List<JMSContext> contexts = new ArrayList<>();
    private Server server;

    Site(Path data, Map<String, String> given) throws IOException {
        this.data = data;
        this.settings = new HashMap<>(given);
        settings.put("port", "0");
        settings.put("http.port", Integer.toString(Ports.reserve()));
        start();
    }

    void start() throws IOException {
        server = Server.start(data, Settings.of(settings, "--set"));
    }

    Server server() {
        return server;
    }

    String url() {
        return "http://127.0.0.1:" + settings.get("http.port") + "/";
    }

    /** The end of a sign-in link. */
    String signInFragment() {
        return "#/sign-in?code=" + SignInCodes.fetch(server.access(), data);
    }

    void mqsc(String... commands) throws IOException {
        for (String command : commands) {
            var reply = Mqsc.run(server.engine().administrator(), command);
            assertThat(reply.outcome()).as("%s: %s", command, reply).isEqualTo(Outcome.DONE);
        }
    }

    List<Map<String, String>> display(Subject subject, String name) throws IOException {
        return server.engine().administrator().execute(AdminCommand.display(subject, name));
    }

    /** Returns the password. */
    String addUser(String name, boolean administrator) throws IOException {
        String password = UUID.randomUUID().toString();
        Map<String, String> attributes =
                Map.of("HASH", Passwords.quickHashOf(password), "ADMIN", administrator ? "YES" : "NO");
        server.engine().administrator().execute(new AdminCommand(Verb.DEFINE, Subject.USER, name, attributes));
        return password;
    }

    /** It is closed with the engine. */
    JMSContext connect(String application) {
        JMSContext context = factory(application).createContext();
        contexts.add(context);
        return context;
    }

    /** Leaves a branch in doubt, which would send the text. */
    void prepare(String queue, String text) throws XAException {
        try (XAJMSContext context = factory("ledger").createXAContext()) {
            var branch =
                    new BranchId(1, HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits()), "01");
            context.getXAResource().start(branch, XAResource.TMNOFLAGS);
            context.createProducer().send(context.createQueue(queue), text);
            context.getXAResource().end(branch, XAResource.TMSUCCESS);
            context.getXAResource().prepare(branch);
        }
    }

    /** Has each of the texts fail on a queue that allows one failure. */
    void deadLetter(String queue, String... texts) throws IOException {
        mqsc("DEFINE QLOCAL('" + queue + "') BOTHRESH(1) REPLACE");
        try (JMSContext context = factory("failing").createContext(JMSContext.SESSION_TRANSACTED);
                var consumer = context.createConsumer(context.createQueue(queue))) {
            for (String text : texts) {
                context.createProducer().send(context.createQueue(queue), text);
                context.commit();
                assertThat(consumer.receiveBody(String.class, 40_000)).isEqualTo(text);
                context.rollback();
            }
        }
        Page.patiently()
                .until(() ->
                        display(Subject.QUEUE, queue).get(0).get("CURDEPTH").equals("0"));
    }

    /** The texts on a queue, as a JMS browser sees them. */
    List<String> texts(String queue) throws JMSException {
        List<String> texts = new ArrayList<>();
        try (JMSContext context = factory("checker").createContext();
                QueueBrowser browser = context.createBrowser(context.createQueue(queue))) {
            for (Enumeration<?> messages = browser.getEnumeration(); messages.hasMoreElements(); ) {
                texts.add(((Message) messages.nextElement()).getBody(String.class));
            }
        }
        return texts;
    }

    private DetentConnectionFactory factory(String application) {
        return new DetentConnectionFactory(server.url() + "?application.name=" + application);
    }

    @Override
    public void close() {
        contexts.forEach(JMSContext::close);
        contexts.clear();
        server.close();
    }
}
