package dev.detent.server.http;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.detent.wire.Daemons;
import dev.detent.wire.Logbook;
import dev.detent.wire.Refusal;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpServerExpectContinueHandler;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What all HTTP connections share. Their bytes move on one loop, and all else is done by a few workers. */
public final class HttpPort implements AutoCloseable {
    static final int MAX_CONNECTIONS = 256;
    static final int MAX_BODY_BYTES = 1 << 20;
    static final int MAX_BYTES_OF_ALL_BODIES = 16 << 20;

    private static final Logbook LOG = Logbook.of(HttpPort.class);
    private static final int MAX_PART_BYTES = 32 * 1024;
    private static final int WORKERS = 8;
    private static final long WORKER_IDLE_SECONDS = 20;

    private final Routes routes;
    private final SiteGuard guard;
    private final ThreadPoolExecutor workers = new ThreadPoolExecutor(
            WORKERS,
            WORKERS,
            WORKER_IDLE_SECONDS,
            SECONDS,
            new LinkedBlockingQueue<>(MAX_CONNECTIONS),
            Daemons.named("detent-http"));

    /** That of the connections, once there has been one. */
    private volatile @Nullable Executor loop;

    // Confined to the loop.
    /** The one that has gone longest without an answer comes first. */
    private final Set<HttpConnection> connections = new LinkedHashSet<>();

    private int bodyBytes;

    public HttpPort(Routes routes, SiteGuard guard) {
        this.routes = routes;
        this.guard = guard;
        workers.allowCoreThreadTimeOut(true);
    }

    /** Call it on the loop, after adding any handler of TLS. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do if closing fails.
    public void accept(Channel channel) {
        if (connections.size() >= MAX_CONNECTIONS && !makeRoom()) {
            channel.close();
            return;
        }
        loop = channel.eventLoop();
        HttpConnection connection = new HttpConnection(this, channel);
        connections.add(connection);
        channel.closeFuture().addListener(closed -> connections.remove(connection));
        channel.pipeline()
                .addLast(
                        new HttpServerCodec(MAX_PART_BYTES, MAX_PART_BYTES, MAX_PART_BYTES),
                        new HttpServerExpectContinueHandler(),
                        connection);
    }

    /** Call it once the engine has stopped, when no worker can be waiting for it. */
    @Override
    public void close() {
        workers.shutdownNow();
        try {
            workers.awaitTermination(1, SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Executor known = loop;
        if (known != null) {
            known.execute(() -> List.copyOf(connections).forEach(HttpConnection::close));
        }
    }

    /** Passes on the reply, on the loop or on a worker. A request that is {@code abandoned} meanwhile is not begun. */
    void serve(Request request, AtomicBoolean abandoned, Consumer<Reply> replies) {
        CompletableFuture<Reply> probed = routes.probe(request);
        if (probed != null) {
            CompletableFuture<?> unused = probed.thenAccept(replies);
            return;
        }
        boolean taken = offer(() -> {
            if (!abandoned.get()) {
                replies.accept(answer(request));
            }
        });
        if (!taken) {
            replies.accept(new Problem(Problem.Kind.LIMIT, MAX_CONNECTIONS + " requests are waiting").reply());
        }
    }

    /** Returns whether a worker will run the task. */
    boolean offer(Runnable task) {
        try {
            workers.execute(task);
            return true;
        } catch (RejectedExecutionException full) {
            return false;
        }
    }

    void answered(HttpConnection connection) {
        if (connections.remove(connection)) {
            connections.add(connection);
        }
    }

    /** Returns whether there is room for so many more bytes of requests' bodies. */
    boolean reserve(int bytes) {
        boolean fits = bodyBytes + bytes <= MAX_BYTES_OF_ALL_BODIES;
        bodyBytes += fits ? bytes : 0;
        return fits;
    }

    void release(int bytes) {
        bodyBytes -= bytes;
    }

    /** So that idle connections cannot keep a probe of health out. */
    private boolean makeRoom() {
        HttpConnection oldest =
                connections.stream().filter(HttpConnection::isIdle).findFirst().orElse(null);
        if (oldest != null) {
            connections.remove(oldest);
            oldest.close();
        }
        return oldest != null;
    }

    private Reply answer(Request request) {
        try {
            guard.check(request);
            return routes.answer(request);
        } catch (Problem problem) {
            return problem.reply();
        } catch (Refusal refusal) {
            return Problem.of(refusal).reply();
        } catch (IOException e) {
            return new Problem(Problem.Kind.UNAVAILABLE, String.valueOf(e.getMessage())).reply();
        } catch (RuntimeException e) {
            LOG.write("DET5101E", "Could not answer " + request, e);
            return new Problem(Problem.Kind.INTERNAL, "The request met a fault, which the engine's log shows").reply();
        }
    }
}
