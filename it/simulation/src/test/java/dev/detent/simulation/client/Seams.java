package dev.detent.simulation.client;

import dev.detent.wire.Transport;
import dev.detent.wire.tls.Tls;
import java.io.IOException;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** What the client calls in place of threads, clocks, randomness and sockets. A receiver comes as the first argument. */
public final class Seams {
    private Seams() {}

    public static long nanoTime() {
        return strands().nanoTime();
    }

    public static long currentTimeMillis() {
        return Strands.current().host.wallMillis();
    }

    public static void parkNanos(long nanos) {
        strands().await(() -> false, nanos);
    }

    public static Object poll(Object queue, long time, TimeUnit unit) {
        BlockingQueue<?> blocking = (BlockingQueue<?>) queue;
        strands().await(() -> !blocking.isEmpty(), unit.toNanos(time));
        return blocking.poll();
    }

    public static void enter(Object monitor) {
        strands().enter(monitor);
    }

    public static void exit(Object monitor) {
        strands().exit(monitor);
    }

    /** Its order does not follow identity hashes. */
    public static <T> Set<T> newKeySet() {
        return new CopyOnWriteArraySet<>();
    }

    public static UUID randomUUID() {
        return new UUID(strands().random.nextLong(), strands().random.nextLong());
    }

    public static long nextLong(Object random, long least, long bound) {
        return strands().random.nextLong(least, bound);
    }

    /** The thread that tells the {@code ExceptionListener} is no strand. */
    public static Thread currentThread() {
        Strands.Strand strand = Strands.current();
        return strand == null ? Thread.currentThread() : strand.identity;
    }

    public static void start(Object thread) {
        Runnable body = (Runnable) thread;
        strands().start((Thread) thread, Strands.current().host, body::run);
    }

    public static void run(Runnable task) {
        strands().start(Strands.current().host, task::run);
    }

    public static Runnable after(long nanos, Runnable task) {
        return strands().after(nanos, task);
    }

    public static Transport connect(Object place, Tls tls, long timeoutNanos, Consumer<Transport> started)
            throws IOException {
        return Strands.current().host.connect(place.toString());
    }

    private static Strands strands() {
        return Strands.current().strands;
    }
}
