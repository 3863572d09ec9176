package dev.detent.runtime.audit;

import dev.detent.core.audit.Actor;
import dev.detent.core.audit.Audit;
import dev.detent.runtime.Loop;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Refusal;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** An owner's way to the audit log. Answers wait here, in order, for their entries, but not for a disk that hangs. */
public final class Auditor implements Audit {
    public static final long PATIENCE_MILLIS = 5000;

    private record Wait(CompletableFuture<?> written, Runnable action) {}

    private final AuditLog log;
    private final Loop loop;
    private final Executor owner;
    private final Queue<Wait> waits = new ArrayDeque<>();

    /** {@code owner} takes tasks from any thread, and runs them as events of the engine. */
    public Auditor(AuditLog log, Loop loop, Executor owner) {
        this.log = log;
        this.loop = loop;
        this.owner = owner;
    }

    @Override
    public void changed(Actor actor, AdminCommand command, @Nullable Refusal failure) {
        log.changed(actor, command, failure);
    }

    @Override
    public void refused(Actor actor, String what, String reason) {
        log.refused(actor, what, reason);
    }

    @Override
    public void viewed(Actor actor, String what) {
        log.viewed(actor, what);
    }

    @Override
    public void afterWriting(Runnable action) {
        CompletableFuture<Void> written = log.changesWritten();
        if (written.isDone() && waits.isEmpty()) {
            action.run();
            return;
        }
        waits.add(new Wait(written, action));
        Loop.Timer deadline = loop.schedule(() -> written.complete(null), PATIENCE_MILLIS);
        CompletableFuture<?> unused = written.thenRun(() -> owner.execute(() -> {
            deadline.cancel();
            while (!waits.isEmpty() && waits.element().written.isDone()) {
                waits.remove().action.run();
            }
        }));
    }
}
