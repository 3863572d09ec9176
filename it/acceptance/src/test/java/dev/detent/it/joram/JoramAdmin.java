package dev.detent.it.joram;

import dev.detent.it.server.Servers;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.jms.destination.DetentQueue;
import dev.detent.jms.destination.DetentTopic;
import dev.detent.server.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.NameNotFoundException;
import javax.naming.NamingException;
import org.objectweb.jtests.jms.admin.Admin;

/** Gives one Joram test a new server on an empty folder, so that no test sees what another left. */
public final class JoramAdmin implements Admin {
    /** Joram makes this class by reflection, so the folder cannot be passed in. */
    static Path folder;

    private final Map<String, Object> bindings = new HashMap<>();
    private Server server;

    @Override
    public String getName() {
        return "Detent";
    }

    @Override
    public void startServer() throws IOException {
        server = Servers.start(folder, "store.segment-size", "256KiB");
    }

    @Override
    public void stopServer() {
        server.close();
    }

    @Override
    public void start() {}

    @Override
    public void stop() {}

    @Override
    public Context createContext() throws NamingException {
        return new InitialContext(true) {
            @Override
            public Object lookup(String name) throws NamingException {
                if (!bindings.containsKey(name)) {
                    throw new NameNotFoundException(name);
                }
                return bindings.get(name);
            }
        };
    }

    @Override
    public void createConnectionFactory(String name) {
        bindings.put(name, factory());
    }

    @Override
    public void createQueueConnectionFactory(String name) {
        createConnectionFactory(name);
    }

    @Override
    public void createTopicConnectionFactory(String name) {
        createConnectionFactory(name);
    }

    @Override
    public void createQueue(String name) {
        bindings.put(name, new DetentQueue(name));
    }

    @Override
    public void createTopic(String name) {
        bindings.put(name, new DetentTopic(name));
    }

    @Override
    public void deleteConnectionFactory(String name) {
        bindings.remove(name);
    }

    @Override
    public void deleteQueueConnectionFactory(String name) {
        bindings.remove(name);
    }

    @Override
    public void deleteTopicConnectionFactory(String name) {
        bindings.remove(name);
    }

    @Override
    public void deleteQueue(String name) {
        bindings.remove(name);
    }

    @Override
    public void deleteTopic(String name) {
        bindings.remove(name);
    }

    private DetentConnectionFactory factory() {
        return new DetentConnectionFactory(server.url());
    }
}
