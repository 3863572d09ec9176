package dev.detent.wire;

import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Makes daemon threads that keep nothing of the application that happens to start them, so that it can be unloaded. */
public final class Daemons {
    /** Enough for the deepest selector, whatever the host JVM's default. */
    private static final long STACK_BYTES = 1 << 20;

    private Daemons() {}

    @SuppressWarnings("removal") // Before Java 24, a thread otherwise keeps the class loaders of all its callers.
    public static ThreadFactory named(String name) {
        return task -> AccessController.doPrivileged((PrivilegedAction<Thread>) () -> {
            Thread thread = new Thread(null, task, name, STACK_BYTES, false);
            thread.setContextClassLoader(Daemons.class.getClassLoader());
            thread.setDaemon(true);
            return thread;
        });
    }

    /** One thread, started by its first task. Tasks that come after its shutdown are dropped. */
    public static ThreadPoolExecutor worker(String name) {
        return new ThreadPoolExecutor(
                1,
                1,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                named(name),
                new ThreadPoolExecutor.DiscardPolicy());
    }
}
