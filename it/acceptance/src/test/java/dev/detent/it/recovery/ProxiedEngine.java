package dev.detent.it.recovery;

import dev.detent.it.server.Servers;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.jms.destination.DetentQueue;
import dev.detent.server.Server;
import dev.detent.wire.BranchId;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.XAConnection;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs each test on a fresh engine, which its clients reach through a proxy. */
@Timeout(value = 170, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class ProxiedEngine {
    static final Queue IN = new DetentQueue("in");
    static final Queue OUT = new DetentQueue("out");

    /** It would announce each of many hundred reconnections. */
    private static final Logger LINK_LOG = Logger.getLogger("dev.detent.jms.protocol.Reconnector");

    /** What the ExceptionListeners heard. */
    final List<JMSException> problems = new CopyOnWriteArrayList<>();

    @TempDir
    Path data;

    Server server;
    FrameProxy proxy;
    Observer observer;

    private final List<Connection> connections = new CopyOnWriteArrayList<>();
    private int lastXid;

    @BeforeEach
    void startEngine() throws Exception {
        LINK_LOG.setLevel(Level.SEVERE);
        server = Servers.start(data);
        observer = new Observer(data);
        proxy = new FrameProxy(server.port());
    }

    @AfterEach
    void stopEngine() throws Exception {
        proxy.disarm();
        proxy.up();
        closeConnections();
        proxy.close();
        observer.close();
        server.close();
        LINK_LOG.setLevel(null);
    }

    /** The clients get no warning: their links are cut first. */
    void restart(Map<String, String> settings) throws Exception {
        restartUnreachable(settings);
        proxy.up();
    }

    /** Leaves the proxy down. */
    void restartUnreachable(Map<String, String> settings) throws Exception {
        observer.close();
        proxy.down();
        server.close();
        server = Servers.start(data, settings);
        observer = new Observer(data);
        proxy.pointAt(server.port());
    }

    void restart() throws Exception {
        restart(Map.of());
    }

    DetentConnectionFactory factory(String... options) {
        String query = options.length == 0 ? "" : "?" + String.join("&", options);
        return new DetentConnectionFactory("detent://" + proxy.address() + query);
    }

    Connection connect(String... options) throws JMSException {
        return started(factory(options).createConnection());
    }

    XAConnection connectXa(String... options) throws JMSException {
        return started(factory(options).createXAConnection());
    }

    /** Starts a connection, and has it closed after the test. */
    <C extends Connection> C started(C connection) throws JMSException {
        connections.add(connection);
        connection.setExceptionListener(problems::add);
        connection.start();
        return connection;
    }

    void closeConnections() throws JMSException {
        for (Connection connection : connections) {
            connection.close();
        }
        connections.clear();
    }

    Xid newXid() {
        return new BranchId(1, HexFormat.of().toHexDigits(++lastXid), "01");
    }
}
