package dev.detent.runtime;

import dev.detent.wire.Daemons;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** The engine's threads. They are daemons, so an embedded engine does not keep its application alive. */
public final class Threads {
    private Threads() {}

    /** A loop for an engine that has no network loop to share. */
    public static ScheduledExecutorService newLoop() {
        ScheduledThreadPoolExecutor loop = new ScheduledThreadPoolExecutor(1, Daemons.named("detent-engine"));
        loop.setRemoveOnCancelPolicy(true);
        loop.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        return loop;
    }
}
