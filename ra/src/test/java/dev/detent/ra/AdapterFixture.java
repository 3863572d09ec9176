package dev.detent.ra;

import static dev.detent.ra.Beans.configure;

import dev.detent.jms.AdminClient;
import dev.detent.ra.outbound.AdministeredQueue;
import dev.detent.ra.outbound.DetentManagedConnectionFactory;
import dev.detent.server.RunningEngine;
import dev.detent.server.Server;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.resource.ResourceException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Starts adapters, pools and engines, and stops them after the test. */
abstract class AdapterFixture {
    final Queue orders = configure(new AdministeredQueue(), "name=orders");
    private final Deque<AutoCloseable> started = new ArrayDeque<>();

    @TempDir
    Path folder;

    @AfterEach
    void stopAll() throws Exception {
        while (!started.isEmpty()) {
            started.pop().close();
        }
    }

    <T extends AutoCloseable> T closeLater(T resource) {
        started.push(resource);
        return resource;
    }

    DetentResourceAdapter adapter(String... properties) throws ResourceException {
        DetentResourceAdapter adapter = configure(new DetentResourceAdapter(), properties);
        adapter.start(Beans.CONTEXT);
        started.addLast(adapter::stop); // After the engines, whose threads it would take for its own.
        return adapter;
    }

    static Pool pool(DetentResourceAdapter adapter, String... properties) throws ResourceException {
        DetentManagedConnectionFactory factory = configure(new DetentManagedConnectionFactory(), properties);
        factory.setResourceAdapter(adapter);
        return new Pool(factory);
    }

    String hostedUrl() {
        return "url=detent:embedded:" + folder + "?store.segment-size=256KiB";
    }

    Server engine(int port) throws IOException {
        Map<String, String> given = Map.of("port", "" + port, "http.port", "0", "store.segment-size", "256KiB");
        return closeLater(Server.start(folder, Settings.of(given, "the test")));
    }

    /** Finds the engine as {@code detent status --data} does. */
    List<Map<String, String>> administer(AdminCommand command) throws IOException, JMSException {
        RunningEngine running = RunningEngine.read(folder);
        try (AdminClient admin = new AdminClient(running.url(), running.token())) {
            return admin.execute(command);
        }
    }

    void send(Pool pool, String... texts) {
        try (JMSContext context = pool.factory.createContext()) {
            for (String text : texts) {
                context.createProducer().send(orders, text);
            }
        }
    }

    List<String> drain(Pool pool) {
        List<String> texts = new ArrayList<>();
        try (JMSContext context = pool.factory.createContext()) {
            JMSConsumer consumer = context.createConsumer(orders);
            for (String text; (text = consumer.receiveBodyNoWait(String.class)) != null; ) {
                texts.add(text);
            }
        }
        return texts;
    }
}
