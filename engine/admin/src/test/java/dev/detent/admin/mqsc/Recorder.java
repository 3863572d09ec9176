package dev.detent.admin.mqsc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.admin.mqsc.syntax.ScriptLines;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Stands in for an engine that accepts everything, and keeps what a session sent and printed. */
final class Recorder implements Administrator {
    final List<AdminCommand> commands = new ArrayList<>();
    final StringBuilder out = new StringBuilder();
    int exchanges;
    boolean clean;

    static Recorder run(String script) {
        return run(script.getBytes(UTF_8));
    }

    static Recorder run(byte[] script) {
        Recorder recorder = new Recorder();
        try {
            recorder.clean = recorder.session().run(ScriptLines.of(new ByteArrayInputStream(script), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return recorder;
    }

    Session session() {
        return new Session(this, out::append, true);
    }

    @Override
    public List<AdminResult> exchange(List<AdminCommand> batch) {
        exchanges++;
        commands.addAll(batch);
        return batch.stream().map(command -> AdminResult.DONE).toList();
    }
}
