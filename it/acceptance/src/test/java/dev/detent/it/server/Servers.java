package dev.detent.it.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.admin.mqsc.Mqsc;
import dev.detent.admin.mqsc.Outcome;
import dev.detent.admin.mqsc.Reply;
import dev.detent.server.Server;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Servers in the test's own JVM. */
public final class Servers {
    private Servers() {}

    /** On a free port, with no HTTP and small segments, unless the settings say otherwise: names and values in turn. */
    public static Server start(Path data, String... settings) throws IOException {
        Map<String, String> named = new HashMap<>();
        for (int i = 0; i < settings.length; i += 2) {
            named.put(settings[i], settings[i + 1]);
        }
        return start(data, named);
    }

    public static Server start(Path data, Map<String, String> settings) throws IOException {
        Map<String, String> all = new HashMap<>(Map.of("port", "0", "http.port", "0", "store.segment-size", "4MiB"));
        all.putAll(settings);
        return Server.start(data, Settings.of(all, "the test"));
    }

    /** Runs MQSC, which must succeed, and returns what it prints. */
    public static String mqsc(Administrator administrator, String command) throws IOException {
        Reply reply = Mqsc.run(administrator, command);
        assertThat(reply.outcome()).as("%s: %s", command, reply.text()).isEqualTo(Outcome.DONE);
        return reply.text();
    }
}
