package dev.detent.it.rights;

import dev.detent.it.fixtures.Passwords;
import dev.detent.it.server.Servers;
import dev.detent.jms.AdminClient;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.server.Server;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Login;
import dev.detent.wire.admin.Administrator;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** A secured engine in this JVM, and what its administrator does with the token. */
final class Bank implements AutoCloseable {
    static final String PASSWORD = "correct horse";
    static final String HASH = Passwords.quickHashOf(PASSWORD);
    static final long PATIENCE = 60_000;

    final Server server;
    final DetentConnectionFactory factory;

    private final List<AutoCloseable> opened = new ArrayList<>();

    /** The settings are names and values in turn. */
    Bank(Path data, String... more) throws IOException {
        Stream<String> usual = Stream.of("name", "BANK", "login.failures", "1000", "heartbeat.timeout", "90s");
        server = Servers.start(data, Stream.concat(usual, Stream.of(more)).toArray(String[]::new));
        factory = new DetentConnectionFactory(server.url() + "?connect.timeout=90s");
        if (rows(Subject.USER, "*").isEmpty()) {
            addUser("founder");
        }
    }

    Administrator admin() {
        return server.engine().administrator();
    }

    /** The attributes are keys and values in turn. */
    void addUser(String name, String... attributes) throws IOException {
        AdminCommand define = new AdminCommand(Verb.DEFINE, Subject.USER, name, Map.of("HASH", HASH));
        for (int i = 0; i < attributes.length; i += 2) {
            define = define.with(attributes[i], attributes[i + 1]);
        }
        admin().execute(define);
    }

    /** Runs commands that must succeed, with semicolons between them, and returns what the last prints. */
    String mqsc(String commands) throws IOException {
        String text = "";
        for (String command : commands.split(";", -1)) {
            if (!command.isBlank()) {
                text = Servers.mqsc(admin(), command);
            }
        }
        return text;
    }

    /** Each grant is {@code RIGHTS TYPE PROFILE}, such as {@code PUT,GET QUEUE orders}. The engine has no profile. */
    void grant(String user, String... grants) throws IOException {
        for (String grant : grants) {
            String[] words = (grant + " self").split(" ", -1);
            mqsc("SET AUTHREC PROFILE('%s') OBJTYPE(%s) PRINCIPAL('%s') AUTHADD(%s)"
                    .formatted(words[2], words[1], user, words[0]));
        }
    }

    /** A new user with these grants, and a session of theirs. */
    Session user(String name, String... grants) throws IOException, JMSException {
        addUser(name);
        grant(name, grants);
        return connect(name).createSession();
    }

    Connection connect(String user) throws JMSException {
        Connection connection = keep(factory.createConnection(user, PASSWORD));
        connection.start();
        return connection;
    }

    Administrator adminAs(String user) throws JMSException {
        return keep(new AdminClient(factory.getUrl(), new Login(user, PASSWORD)))
                .administrator();
    }

    XASession xaSession(String user) throws JMSException {
        XAConnection connection = keep(factory.createXAConnection(user, PASSWORD));
        return connection.createXASession();
    }

    /** A session with the admin token. */
    Session session() throws JMSException {
        Connection connection =
                keep(factory.createConnection("", server.access().token()));
        connection.start();
        return connection.createSession();
    }

    static void send(Session session, String queue) throws JMSException {
        session.createProducer(session.createQueue(queue)).send(session.createMessage());
    }

    /** Leaves a branch prepared that would send to the queue. */
    static void prepare(XASession session, Xid xid, String queue) throws Exception {
        session.getXAResource().start(xid, XAResource.TMNOFLAGS);
        send(session, queue);
        session.getXAResource().end(xid, XAResource.TMSUCCESS);
        session.getXAResource().prepare(xid);
    }

    List<Map<String, String>> rows(Subject subject, String name) throws IOException {
        return admin().execute(AdminCommand.display(subject, name));
    }

    long depth(String queue) throws IOException {
        return Long.parseLong(rows(Subject.QUEUE, queue).get(0).get("CURDEPTH"));
    }

    List<String> audit() throws IOException {
        return server.engine().auditLog().latest(200);
    }

    <T extends AutoCloseable> T keep(T resource) {
        opened.add(resource);
        return resource;
    }

    void closeClients() throws Exception {
        for (AutoCloseable resource : opened) {
            resource.close();
        }
        opened.clear();
    }

    @Override
    public void close() throws Exception {
        try (server;
                factory) {
            closeClients();
        }
    }
}
