package dev.detent.server.http;

import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.detent.wire.Daemons;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpServerExpectContinueHandler;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What all HTTP connections share. Their bytes move on one loop, and all else is done by a few workers. */
public final class HttpPort implements AutoCloseable {
    static final int MAX_CONNECTIONS = 256;
    static final int MAX_BODY_BYTES = 1 << 20;
    static final int MAX_BYTES_OF_ALL_BODIES = 16 << 20;

    /** So much of each body is outside that limit, or strangers' uploads could keep out all commands and sign-ins. */
    static final int OWN_BODY_BYTES = 32 * 1024;

    private static final int MAX_PART_BYTES = 32 * 1024;
    private static final int WORKERS = 8;
    private static final long WORKER_IDLE_SECONDS = 20;

    private final Routes routes;
    private final CrossSiteGuard guard;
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

    public HttpPort(Routes routes, CrossSiteGuard guard) {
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

    /** Passes on the reply, on the loop or on a worker. Run the result to abandon the request. */
    Runnable serve(Request request, Consumer<Reply> replies) {
        CompletableFuture<Reply> probed = routes.probe(request);
        if (probed != null) {
            CompletableFuture<?> unused = probed.thenAccept(replies);
            return () -> {};
        }
        Exchange exchange = new Exchange(routes, this::offer, request.toString(), replies);
        exchange.begin(() -> {
            guard.check(request);
            return routes.answer(request);
        });
        return exchange::abandon;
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

    /**
     * Closes the stalest connection of the address that has the most, among those that serve no known caller. So strangers
     * cannot keep out an administrator or a probe of health, however slowly they send, log in or read.
     */
    private boolean makeRoom() {
        Optional<HttpConnection> stalest = connections.stream()
                .filter(HttpConnection::isDispensable)
                .collect(groupingBy(HttpConnection::origin, LinkedHashMap::new, toList()))
                .values()
                .stream()
                .max(Comparator.comparingInt(List::size))
                .map(crowd -> crowd.get(0));
        stalest.ifPresent(connection -> {
            connections.remove(connection);
            connection.close();
        });
        return stalest.isPresent();
    }
}
