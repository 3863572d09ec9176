package dev.detent.server.api;

import dev.detent.server.http.Call;
import dev.detent.server.http.Reply;
import dev.detent.server.http.Step;
import dev.detent.server.json.JsonOutput;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.admin.ObjectType;
import dev.detent.wire.admin.Right;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps many viewers from costing more than one. Of those who may see everything and ask the same, one asks the engine at
 * a time. If that takes more than a page of rows, the others get the same answer.
 */
final class AnswerCache {
    /** An answer is kept for so many times as long as it took. */
    private static final int KEEP_FACTOR = 4;

    /** The console's charts break off after a longer gap. */
    private static final Duration LONGEST_KEPT = Duration.ofSeconds(20);

    private static final int MAX_KEPT = 16;

    /** Gives what {@link JsonOutput} takes. It changes nothing. */
    interface Question {
        Object ask(Administrator engine) throws IOException;
    }

    /** A time, and how many administrative changes there had been by then. */
    private record Moment(long nanos, long changes) {}

    @SuppressWarnings("ArrayRecordComponent") // It is passed on, never compared.
    private record Kept(byte[] json, Moment until) {
        boolean serves(Moment asked) {
            return until.nanos - asked.nanos > 0 && until.changes >= asked.changes;
        }
    }

    private final LongSupplier changes;
    private final LongSupplier nanoTime;

    // By URI, and guarded by this.
    private final Map<String, CompletableFuture<?>> underWay = new LinkedHashMap<>();
    private final Map<String, Kept> kept = new LinkedHashMap<>();

    AnswerCache(LongSupplier changes, LongSupplier nanoTime) {
        this.changes = changes;
        this.nanoTime = nanoTime;
    }

    Step answer(Call call, Question question) throws IOException {
        return call.engine().may(Right.MONITOR, ObjectType.QMGR, "")
                ? share(call, question, now())
                : Reply.json(question.ask(call.engine()));
    }

    private Step share(Call call, Question question, Moment asked) throws IOException {
        String uri = call.request().uri();
        CompletableFuture<?> turn = new CompletableFuture<>();
        synchronized (this) {
            Kept known = kept.get(uri);
            if (known != null && known.serves(asked)) {
                return Reply.jsonText(known.json);
            }
            CompletableFuture<?> other = underWay.putIfAbsent(uri, turn);
            if (other != null) {
                return new Step.Wait(other.copy(), () -> share(call, question, asked));
            }
        }
        Kept made = null;
        try {
            Moment start = now();
            Watched engine = new Watched(call.engine());
            byte[] json = JsonOutput.bytesOf(question.ask(engine));
            long end = nanoTime.getAsLong();
            long keep = Math.min(KEEP_FACTOR * (end - start.nanos), LONGEST_KEPT.toNanos());
            made = engine.hasPaged ? new Kept(json, new Moment(end + keep, start.changes)) : null;
            return Reply.jsonText(json);
        } finally {
            finish(uri, made);
            turn.complete(null);
        }
    }

    private synchronized void finish(String uri, @Nullable Kept made) {
        underWay.remove(uri);
        kept.remove(uri);
        if (made != null) {
            kept.put(uri, made);
        }
        if (kept.size() > MAX_KEPT) {
            kept.remove(kept.keySet().iterator().next());
        }
    }

    private Moment now() {
        return new Moment(nanoTime.getAsLong(), changes.getAsLong());
    }

    private static final class Watched implements Administrator {
        private final Administrator engine;
        boolean hasPaged;

        Watched(Administrator engine) {
            this.engine = engine;
        }

        @Override
        public List<AdminResult> exchange(List<AdminCommand> commands) throws IOException {
            List<AdminResult> results = engine.exchange(commands);
            hasPaged |= results.stream().anyMatch(result -> result.resumeAt() != null);
            return results;
        }
    }
}
