package dev.detent.admin.mqsc;

import dev.detent.admin.mqsc.syntax.LineSource;
import dev.detent.admin.mqsc.syntax.ScriptReader;
import dev.detent.admin.mqsc.syntax.Statement;
import dev.detent.wire.admin.Administrator;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of a script, or one sitting at a terminal. */
public final class Session {
    private final @Nullable Administrator engine;
    private final Transcript transcript;
    private final Batch batch = new Batch();

    /**
     * Prepares a run.
     *
     * @param engine null to check the commands only
     * @param out takes whole lines, which are safe to show
     */
    public Session(@Nullable Administrator engine, Consumer<String> out, boolean echoes) {
        this.engine = engine;
        this.transcript = new Transcript(out, echoes);
    }

    /** Thrown by a {@link LineSource} to drop the command that is being typed. */
    public static final class Cancelled extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /**
     * Runs commands up to {@code END} or the last line, and goes on after any that fails.
     *
     * @return whether every command succeeded
     * @throws IOException if the input cannot be read, or the engine is lost
     */
    public boolean run(LineSource lines) throws IOException {
        try {
            readAll(new ScriptReader(answeringBeforeAnyWait(lines)));
        } finally {
            catchUp();
        }
        transcript.summarise(engine == null);
        transcript.flush();
        return transcript.isClean();
    }

    private void readAll(ScriptReader script) throws IOException {
        while (true) {
            Statement statement;
            try {
                statement = script.next();
            } catch (Cancelled dropped) {
                continue;
            }
            if (statement == null) {
                return;
            }
            Plan plan = Translator.plan(statement);
            if (engine == null) {
                transcript.add(plan, plan.forecast());
            } else {
                batch.add(plan);
            }
            if (plan.isEnd()) {
                return;
            }
            if (batch.isFull()) {
                catchUp();
            }
        }
    }

    private void catchUp() throws IOException {
        if (engine != null) {
            batch.run(engine, transcript::add);
        }
        transcript.flush();
    }

    private LineSource answeringBeforeAnyWait(LineSource lines) {
        return new LineSource() {
            @Override
            public @Nullable String next(boolean continuing) throws IOException {
                if (!isReady()) {
                    catchUp();
                }
                return lines.next(continuing);
            }

            @Override
            public boolean isReady() throws IOException {
                return lines.isReady();
            }
        };
    }
}
