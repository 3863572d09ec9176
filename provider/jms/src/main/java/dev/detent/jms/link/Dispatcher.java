package dev.detent.jms.link;

import static dev.detent.jms.link.LinkOptions.FOREVER;
import dev.detent.wire.Parcel;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.Condition;

/**
 * Runs a channel's handlers one at a time, taking its feeds in turn. Its thread exists while there are handlers and
 * delivery is started, and is no daemon: an application that only listens stays alive.
 */
final class Dispatcher {
    private final Link link;
    private final int channel;
    private final Condition signal;
    private final Set<Feed> feeds = new HashSet<>();

    /** Those that may have a delivery or need to ask for one, next in turn first. The idle ones cost nothing. */
    private final FeedLine awake = new FeedLine();

    private boolean running;

    private final class DispatchThread extends Thread {
        DispatchThread() {
            super("detent-session-" + link.terms().connection() + "-" + channel);
            setDaemon(false);
        }

        Dispatcher owner() {
            return Dispatcher.this;
        }

        @Override
        public void run() {
            dispatch();
        }
    }

    Dispatcher(Link link, int channel) {
        this.link = link;
        this.channel = channel;
        signal = link.newSignal();
    }

    static boolean isDispatchThreadOf(Link link) {
        return Thread.currentThread() instanceof DispatchThread thread && link.equals(thread.owner().link);
    }

    boolean isCurrentThread() {
        return Thread.currentThread() instanceof DispatchThread thread && equals(thread.owner());
    }

    void add(Feed feed) {
        feeds.add(feed);
        wake(feed);
    }

    void remove(Feed feed) {
        if (feeds.remove(feed)) {
            awake.remove(feed.turn);
            link.wake(signal);
        }
    }

    /** The feed has a handler. */
    void wake(Feed feed) {
        if (!feed.isHalted()) {
            awake.add(feed.turn);
        }
        link.wake(signal);
        if (!running && hasWork()) {
            new DispatchThread().start();
            running = true;
        }
    }

    private boolean hasWork() {
        return !feeds.isEmpty() && link.feeds().isStarted() && link.isAlive();
    }

    private void dispatch() {
        link.lock();
        try {
            while (hasWork()) {
                if (awake.isEmpty()) {
                    awaitWake();
                } else {
                    serve(awake.first());
                }
            }
        } finally {
            running = false;
            link.unlockAndFlush();
        }
    }

    private void serve(Feed feed) {
        Parcel delivery = feed.take(System.nanoTime());
        if (delivery == null) {
            feed.demand();
            if (!feed.catchUp()) {
                awake.remove(feed.turn);
            }
            return;
        }
        handle(feed, delivery);
        if (awake.size() > 1 && awake.remove(feed.turn)) {
            awake.add(feed.turn);
        }
    }

    private void handle(Feed feed, Parcel delivery) {
        Feed.Handler handler = Objects.requireNonNull(feed.handler());
        boolean dealtWith = false;
        try {
            // The last acknowledgement and any credit leave in one write, before the application sees more.
            link.unlockAndFlush();
            dealtWith = link.isAlive() && handler.handle(delivery);
        } finally {
            link.lock();
            feed.measurePace(System.nanoTime());
            feed.finish(dealtWith);
        }
        feed.channel().storeLastAck();
    }

    private void awaitWake() {
        try {
            link.await(signal, () -> !awake.isEmpty() || !hasWork(), System.nanoTime() + FOREVER);
        } catch (InterruptedException e) {
            // A handler left the flag set. Only stopping or closing ends delivery.
        }
    }
}
