package dev.detent.runtime.audit;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.detent.core.audit.Actor;
import dev.detent.core.audit.Audit;
import dev.detent.core.rights.Principal;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Daemons;
import dev.detent.wire.Logbook;
import dev.detent.wire.Refusal;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An engine's audit log. Any thread may add to it, and a thread of its own writes it. */
public final class AuditLog implements AutoCloseable {
    private static final Logbook LOG = Logbook.of(AuditLog.class);
    private static final long FOLDING_SECONDS = 60;
    private static final long CLOSING_SECONDS = 5;
    static final int MAX_WAITING = 10_000;

    private static final Pattern LOGIN = Pattern.compile("(?i)(log|sign) in");

    private final LongAdder changes = new LongAdder();
    private final LongAdder refusedLogins = new LongAdder();
    private final LongAdder refusedRequests = new LongAdder();
    private final @Nullable AuditFiles files;
    private final Clock clock;
    private final ScheduledExecutorService writer;

    // Guarded by this.
    /** Apart, so that neither views nor the refusals of strangers can use up the lines for those of known callers. */
    private final Repeats views = new Repeats();

    private final Repeats ofStrangers = new Repeats();
    private final Repeats ofKnownCallers = new Repeats();
    private final List<Repeats> allRepeats = List.of(views, ofStrangers, ofKnownCallers);
    private final Map<Entry.Kind, Long> lost = new EnumMap<>(Entry.Kind.class);
    private Map<Entry.Kind, List<Entry>> waiting = new EnumMap<>(Entry.Kind.class);
    private CompletableFuture<Void> nextWrite = new CompletableFuture<>();
    private CompletableFuture<Void> changesWritten = CompletableFuture.completedFuture(null);

    private volatile boolean failing;

    /** Without files it records nothing. The writer is one thread, which it stops as it closes. */
    public AuditLog(@Nullable AuditFiles files, Clock clock, ScheduledExecutorService writer) {
        this.files = files;
        this.clock = clock;
        this.writer = writer;
    }

    /** It starts no thread and makes no file before its first entry. */
    @SuppressWarnings("JavaTimeDefaultTimeZone") // Each entry shows its offset.
    public static AuditLog of(@Nullable Path data, Settings settings) {
        var writer = new ScheduledThreadPoolExecutor(
                1, Daemons.named("detent-audit"), new ThreadPoolExecutor.DiscardPolicy());
        writer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        return new AuditLog(
                settings.get(Registry.AUDIT) ? AuditFiles.of(data, settings).orElse(null) : null,
                Clock.systemDefaultZone(),
                writer);
    }

    /** See {@link Audit#changed}. */
    public void changed(Actor actor, AdminCommand command, @Nullable Refusal failure) {
        changes.increment();
        add(
                Entry.Kind.CHANGE,
                actor,
                Entry.textOf(command),
                failure == null ? "done" : "failed",
                failure == null ? "" : failure.reason());
    }

    /** See {@link Audit#refused}. */
    public void refused(Actor actor, String what, String reason) {
        (LOGIN.matcher(what).lookingAt() ? refusedLogins : refusedRequests).increment();
        add(Entry.Kind.REFUSAL, actor, what, "refused", reason);
    }

    /** See {@link Audit#viewed}. */
    public void viewed(Actor actor, String what) {
        add(Entry.Kind.VIEW, actor, what, "done", "");
    }

    /** Completes when the changes so far are synced, or have failed to be. */
    public synchronized CompletableFuture<Void> changesWritten() {
        return changesWritten;
    }

    /** Since the start, also if the log is off. */
    public long changes() {
        return changes.sum();
    }

    public long refusedLogins() {
        return refusedLogins.sum();
    }

    public long refusedRequests() {
        return refusedRequests.sum();
    }

    /** Whether its last write failed. */
    public boolean isFailing() {
        return failing;
    }

    /** The last entries, oldest first, each a JSON object. It reads files, so it is not for the engine's loop. */
    public List<String> latest(int count) throws IOException {
        return files == null ? List.of() : files.latest(count);
    }

    /** Writes what is left, unless the disk hangs. */
    @Override
    public void close() {
        endPeriod();
        writer.shutdown();
        try {
            if (!writer.awaitTermination(CLOSING_SECONDS, SECONDS)) {
                LOG.write("DET4104W", "The audit log's last entries are not written: its disk does not answer");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void add(Entry.Kind kind, Actor actor, String what, String outcome, String reason) {
        if (files == null) {
            return;
        }
        Entry entry = Entry.of(OffsetDateTime.now(clock), kind, actor, what, outcome, reason);
        if (kind == Entry.Kind.CHANGE) {
            changesWritten = nextWrite;
        } else {
            Repeats repeats = kind == Entry.Kind.VIEW
                    ? views
                    : actor.principal().proof() == Principal.Proof.NONE ? ofStrangers : ofKnownCallers;
            if (allRepeats.stream().allMatch(Repeats::isEmpty)) {
                Future<?> unused = writer.schedule(this::endPeriod, FOLDING_SECONDS, SECONDS);
            }
            if (!repeats.isNews(entry)) {
                return;
            }
        }
        enqueue(entry);
    }

    synchronized void endPeriod() {
        allRepeats.forEach(repeats -> repeats.close(OffsetDateTime.now(clock)).forEach(this::enqueue));
    }

    private synchronized void enqueue(Entry entry) {
        boolean writerKnows = !waiting.isEmpty();
        List<Entry> entries = waiting.computeIfAbsent(entry.kind(), kind -> new ArrayList<>());
        if (entries.size() < MAX_WAITING) {
            entries.add(entry);
        } else {
            lost.merge(entry.kind(), entry.count(), Long::sum);
        }
        if (!writerKnows) {
            writer.execute(this::writeWaiting);
        }
    }

    private void writeWaiting() {
        Map<Entry.Kind, List<Entry>> batch;
        CompletableFuture<Void> written;
        synchronized (this) {
            batch = waiting;
            written = nextWrite;
            waiting = new EnumMap<>(Entry.Kind.class);
            nextWrite = new CompletableFuture<>();
        }
        try {
            batch.forEach(this::write);
        } finally {
            written.complete(null);
        }
    }

    /** A failure must not stop the engine: it may take an administrator's command to make room on the disk. */
    private void write(Entry.Kind kind, List<Entry> entries) {
        AuditFiles target = Objects.requireNonNull(files);
        List<Entry> lines = new ArrayList<>(entries);
        long missing = takeLost(kind);
        if (missing > 0) {
            OffsetDateTime now = OffsetDateTime.now(clock);
            lines.add(Entry.summary(now, kind, "", "lost", "The audit log could not be written")
                    .counted(now, missing));
        }
        try {
            target.append(kind, lines);
            if (failing) {
                failing = false;
                LOG.write("DET4103I", "The audit log is being written again");
            }
        } catch (IOException e) {
            if (!failing) {
                failing = true;
                LOG.write(
                        "DET4101E",
                        "Cannot write the audit log in " + target.folder() + ", so its entries come here: " + e);
            }
            entries.forEach(entry -> LOG.write("DET4102W", "Not in the audit log: " + entry.json()));
            synchronized (this) {
                lost.merge(kind, lines.stream().mapToLong(Entry::count).sum(), Long::sum);
            }
        }
    }

    private synchronized long takeLost(Entry.Kind kind) {
        Long count = lost.remove(kind);
        return count == null ? 0 : count;
    }
}
