package dev.detent.bench;

import dev.detent.bench.client.tools.EngineFolder;
import dev.detent.bench.process.Waits;
import dev.detent.bench.scale.Subject;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Reads a depth through Detent's admin client, by reflection, since the client has a class loader of its own. */
final class AdminGauge implements Subject.Gauge {
    private final AutoCloseable admin;
    private final Method execute;
    private final Object display;

    AdminGauge(ClassLoader client, Path data, String queue) throws Exception {
        Class<?> command = client.loadClass("dev.detent.wire.AdminCommand");
        Class<?> subject = client.loadClass("dev.detent.wire.AdminCommand$Subject");
        Class<?> adminClient = client.loadClass("dev.detent.jms.AdminClient");
        display = command.getMethod("display", subject, String.class)
                .invoke(null, subject.getField("QUEUE").get(null), queue);
        execute = adminClient.getMethod("execute", command);
        Path token = EngineFolder.tokenFile(data);
        Waits.until("the admin token", Duration.ofMinutes(1), Duration.ofMillis(10), () -> Files.exists(token));
        EngineFolder engine = EngineFolder.read(data);
        admin = (AutoCloseable)
                adminClient.getConstructor(String.class, String.class).newInstance(engine.url(), engine.token());
    }

    @Override
    public int depth() throws ReflectiveOperationException {
        Map<?, ?> row = (Map<?, ?>) ((List<?>) execute.invoke(admin, display)).get(0);
        return Integer.parseInt(String.valueOf(row.get("CURDEPTH")));
    }

    @Override
    public void close() throws IOException {
        try {
            admin.close();
        } catch (Exception e) {
            throw new IOException(e);
        }
    }
}
