package dev.detent.jms;

import dev.detent.jms.error.Failures;
import dev.detent.jms.protocol.ClientSession;
import dev.detent.jms.protocol.Completion;
import dev.detent.wire.Address;
import dev.detent.wire.Logbook;
import dev.detent.wire.Refusal;
import jakarta.jms.CompletionListener;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A session's asynchronous sends, numbered from 1. One thread waits for each in turn and calls its listener. That
 * thread is no daemon, and ends soon after the last of them.
 */
final class AsyncSends {
    private static final Logbook LOG = Logbook.of(AsyncSends.class);
    private static final int MAX_OPEN = 65_536;
    private static final long LINGER_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final ClientSession clientSession;
    private final Duration patience;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition added = lock.newCondition();
    private final Condition progress = lock.newCondition();

    /** A send stays here until its listener has returned. */
    private final ArrayDeque<Send> open = new ArrayDeque<>(0);

    private volatile long made;
    private volatile long told;
    private volatile @Nullable Thread teller;

    private static final class Send implements Completion {
        final Message message;
        final CompletionListener listener;

        @Nullable
        JMSException failure;

        volatile boolean complete;

        Send(Message message, CompletionListener listener) {
            this.message = message;
            this.listener = listener;
        }

        @Override
        public void completed(@Nullable JMSException failure) {
            this.failure = failure;
            complete = true;
        }

        void tell() {
            try {
                if (failure == null) {
                    listener.onCompletion(message);
                } else {
                    listener.onException(message, failure);
                }
            } catch (Throwable e) { // Not even an Error may keep the later listeners from being called.
                LOG.write("DET1008W", "A CompletionListener threw", e);
            }
        }
    }

    /** A send waits for as long as {@code patience} if the listeners are far behind. */
    AsyncSends(ClientSession clientSession, Duration patience) {
        this.clientSession = clientSession;
        this.patience = patience;
    }

    /** Puts the send's number in {@code latest} before the listener can run. If it throws, the listener is not called. */
    void send(byte[] encoded, Address to, Message message, CompletionListener listener, AtomicLong latest)
            throws JMSException {
        if (made - told >= MAX_OPEN && !isCallbackThread()) {
            awaitRoom();
        }
        Send send = new Send(message, listener);
        clientSession.sendAsync(encoded, to, send);
        lock.lock();
        try {
            open.add(send);
            made = told + open.size();
            latest.set(made);
            added.signal();
            if (teller == null) {
                Thread thread = new Thread(this::tellAll, "detent-completions");
                thread.setDaemon(false);
                thread.start();
                teller = thread;
            }
        } finally {
            lock.unlock();
        }
    }

    boolean isCallbackThread() {
        return Thread.currentThread().equals(teller);
    }

    /** Waits for the listeners of all sends so far. */
    void awaitAll(String verb) throws JMSException {
        await(made, verb);
    }

    /**
     * Waits for the listeners up to a send's. The client connection bounds the wait for the engine, and the rest is
     * application code.
     */
    void await(long number, String verb) throws JMSException {
        if (told >= number) {
            return;
        }
        if (isCallbackThread()) {
            throw Failures.illegalState("A CompletionListener may not " + verb);
        }
        lock.lock();
        try {
            while (told < number) {
                progress.awaitUninterruptibly();
            }
        } finally {
            lock.unlock();
        }
    }

    private void awaitRoom() throws JMSException {
        lock.lock();
        try {
            for (long left = patience.toNanos(); open.size() >= MAX_OPEN; left = progress.awaitNanos(left)) {
                if (left <= 0) {
                    throw Failures.refused(
                            Refusal.Code.LIMIT,
                            "The message was not sent: " + MAX_OPEN
                                    + " sends were still waiting for their CompletionListener after call.timeout");
                }
            }
        } catch (InterruptedException e) {
            throw Failures.interrupted("earlier sends to complete", e);
        } finally {
            lock.unlock();
        }
    }

    private void tellAll() {
        for (Send send = next(false); send != null; send = next(true)) {
            while (!send.complete) {
                clientSession.awaitCompletions();
            }
            send.tell();
            Thread.interrupted(); // A listener's interrupt is not meant for the next.
        }
    }

    /** Returns null if this thread is to end. */
    @SuppressWarnings("WaitNotInLoop") // Waking early only ends the thread early, and the next send starts another.
    private @Nullable Send next(boolean firstIsTold) {
        lock.lock();
        try {
            if (firstIsTold) {
                open.remove();
                told = made - open.size();
                progress.signalAll();
            }
            if (open.isEmpty()) {
                try {
                    added.awaitNanos(LINGER_NANOS);
                } catch (InterruptedException e) {
                    // As good as waking early.
                }
            }
            if (open.isEmpty()) {
                teller = null;
            }
            return open.peek();
        } finally {
            lock.unlock();
        }
    }
}
