package dev.detent.it.servers.site;

import static dev.detent.wire.AdminCommand.Subject.BRANCH;
import static dev.detent.wire.AdminCommand.Subject.QUEUE;
import static dev.detent.wire.AdminCommand.Subject.QUEUE_STATUS;
import static dev.detent.wire.AdminCommand.Subject.SUBSCRIPTION_STATUS;
import static dev.detent.wire.AdminCommand.Subject.USER;
import static dev.detent.wire.AdminCommand.Verb.ALTER;
import static dev.detent.wire.AdminCommand.Verb.DEFINE;

import dev.detent.it.fixtures.Passwords;
import dev.detent.it.fixtures.Ports;
import dev.detent.jms.AdminClient;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.server.RunningEngine;
import dev.detent.server.Server;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The site's engine, as a client and an administrator see it. A remote one runs in this JVM, and asks for a login. */
public final class Engine {
    public static final String USER_NAME = "orders";
    public static final String PASSWORD = "orders-secret";
    static final String AUDIT_PASSWORD = "audit-secret";

    private final Path data;
    private final boolean hosted;
    private final int port = Ports.reserve();
    private Server remote;

    Engine(Path data, boolean hosted) {
        this.data = data;
        this.hosted = hosted;
    }

    public void start() throws IOException, JMSException {
        boolean fresh = !Files.exists(data);
        Map<String, String> settings =
                Map.of("port", String.valueOf(port), "http.port", "0", "queues.auto-create", "true");
        remote = Server.start(data, Settings.of(settings, "the test"));
        if (fresh) {
            addUser(USER_NAME, PASSWORD);
        }
    }

    public void stop() {
        if (remote != null) {
            remote.close();
        }
    }

    public JMSContext connect() {
        return new DetentConnectionFactory("detent://" + Site.LOOPBACK + ":" + port + "?connect.timeout=3m")
                .createContext(USER_NAME, PASSWORD);
    }

    /** Adds the user that the servers' pages give to container sign-on. */
    public void addAuditor() throws IOException, JMSException {
        addUser("audit", AUDIT_PASSWORD);
    }

    /** Of a queue that a bean is about to consume, and so to create. */
    public void setAttributes(String queue, Map<String, String> attributes) throws IOException, JMSException {
        Site.patiently("a consumer of " + queue).until(() -> count(queue, "IPPROCS") > 0);
        execute(new AdminCommand(ALTER, QUEUE, queue, attributes));
    }

    /** One of a queue's figures, such as {@code CURDEPTH}, or 0 if there is no such queue yet. */
    public long count(String queue, String figure) throws IOException, JMSException {
        return figure(QUEUE_STATUS, "QUEUE", queue, figure);
    }

    public long countOfSubscription(String subscription, String figure) throws IOException, JMSException {
        return figure(SUBSCRIPTION_STATUS, "SUB", subscription, figure);
    }

    /** Those that may hold messages. One that a lost connection has rolled back stays listed until its timeout. */
    public List<Map<String, String>> branches() throws IOException, JMSException {
        return execute(AdminCommand.display(BRANCH, "*")).stream()
                .filter(branch -> !branch.get("STATE").equals("ROLLED_BACK"))
                .toList();
    }

    private void addUser(String name, String password) throws IOException, JMSException {
        execute(new AdminCommand(DEFINE, USER, name, Map.of("HASH", Passwords.quickHashOf(password))));
        for (String type : List.of("QUEUE", "TOPIC")) {
            execute(new AdminCommand(
                    AdminCommand.Verb.SET,
                    AdminCommand.Subject.AUTHREC,
                    "**",
                    Map.of("OBJTYPE", type, "PRINCIPAL", name, "AUTHADD", "ALLMQI")));
        }
    }

    private long figure(AdminCommand.Subject subject, String key, String name, String figure)
            throws IOException, JMSException {
        return execute(AdminCommand.display(subject, "*")).stream()
                .filter(row -> name.equals(row.get(key)))
                .mapToLong(row -> Long.parseLong(row.get(figure)))
                .sum();
    }

    private List<Map<String, String>> execute(AdminCommand command) throws IOException, JMSException {
        RunningEngine running = RunningEngine.read(data);
        try (AdminClient admin = new AdminClient(running.url(), running.token())) {
            return admin.execute(command);
        }
    }

    Path data() {
        return data;
    }

    int port() {
        return port;
    }

    boolean hosted() {
        return hosted;
    }
}
