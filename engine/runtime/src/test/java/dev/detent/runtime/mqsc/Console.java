package dev.detent.runtime.mqsc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.admin.mqsc.Dump;
import dev.detent.admin.mqsc.Session;
import dev.detent.admin.mqsc.syntax.ScriptLines;
import dev.detent.runtime.Engine;
import dev.detent.runtime.Engines;
import dev.detent.runtime.Threads;
import dev.detent.wire.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ScheduledExecutorService;

/** A new engine in memory, and MQSC to it. */
final class Console implements AutoCloseable {
    private final ScheduledExecutorService loop = Threads.newLoop();
    final Engine engine;

    Console() throws IOException {
        engine = Engines.inMemory(Settings.of(Map.of(), "the test"), loop);
    }

    String succeeds(String script) throws IOException {
        return run(script, true);
    }

    String fails(String script) throws IOException {
        return run(script, false);
    }

    String dump(boolean everything) throws IOException {
        StringBuilder script = new StringBuilder();
        Dump.write(
                engine.administrator(), everything, line -> script.append(line).append('\n'));
        return script.toString();
    }

    @Override
    public void close() {
        engine.close();
        loop.shutdown();
    }

    private String run(String script, boolean succeeds) throws IOException {
        StringBuilder out = new StringBuilder();
        boolean clean = new Session(engine.administrator(), out::append, false)
                .run(ScriptLines.of(new ByteArrayInputStream(script.getBytes(UTF_8)), UTF_8));
        assertThat(clean).as("%s", out).isEqualTo(succeeds);
        return out.toString();
    }
}
