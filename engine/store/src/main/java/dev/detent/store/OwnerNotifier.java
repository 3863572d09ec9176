package dev.detent.store;

import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Carries news from a log's threads to its owner's. Nothing follows a loss, which is told once, or the log's closing. */
public final class OwnerNotifier {
    private final Executor owner;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private volatile Log.@Nullable Events events;
    private volatile boolean closed;
    private boolean lossReported;

    public OwnerNotifier(Executor owner) {
        this.owner = owner;
    }

    public void open(Log.Events listener) {
        if (events != null || closed) {
            throw new IllegalStateException("A log is opened only once");
        }
        events = listener;
    }

    /** A lane whose tasks end with the log, and lose it if they fail. */
    public Lane lane(Executor executor) {
        return new Lane(executor, this::isStopped, this::fail);
    }

    public boolean isStopped() {
        return closed || failure.get() != null;
    }

    public void fail(Throwable cause) {
        if (failure.compareAndSet(null, cause)) {
            owner.execute(() -> {
                if (!closed) {
                    lossReported = true;
                    events().lost(cause);
                }
            });
        }
    }

    public void tell(Runnable news) {
        owner.execute(() -> {
            if (!isStopped()) {
                news.run();
            }
        });
    }

    public Log.Events events() {
        return Objects.requireNonNull(events);
    }

    public void close() {
        closed = true;
    }

    /**
     * Tells a closing log whether it may still write.
     *
     * @throws IOException if it was lost, and the owner has not heard of that
     */
    public boolean mayFinish() throws IOException {
        Throwable cause = failure.get();
        if (cause != null && !lossReported) {
            throw new IOException("The log was lost before it was closed: " + cause.getMessage(), cause);
        }
        return cause == null;
    }
}
