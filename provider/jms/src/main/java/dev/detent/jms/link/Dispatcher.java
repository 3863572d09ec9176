package dev.detent.jms.link;

import dev.detent.wire.Parcel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.Condition;

/**
 * Runs a channel's handlers one at a time, taking its feeds in turn. Its thread exists while there are handlers and
 * delivery is started, and is no daemon: an application that only listens stays alive.
 */
final class Dispatcher {
    private final Link link;
    private final int channel;
    private final Condition signal;
    private final List<Feed> feeds = new ArrayList<>();
    private int turn;
    private boolean woken;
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
        if (!feeds.contains(feed)) {
            feeds.add(feed);
        }
        wake();
    }

    void remove(Feed feed) {
        if (feeds.remove(feed)) {
            wake();
        }
    }

    void wake() {
        woken = true;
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
                woken = false;
                if (!handleNext()) {
                    awaitWake();
                }
            }
        } finally {
            running = false;
            link.unlockAndFlush();
        }
    }

    /** Returns false if no feed has a delivery. */
    private boolean handleNext() {
        long now = System.nanoTime();
        for (int left = feeds.size(); left > 0; left--) {
            turn = (turn + 1) % feeds.size();
            Feed feed = feeds.get(turn);
            Parcel delivery = feed.take(now);
            if (delivery != null) {
                handle(feed, delivery);
                return true;
            }
            feed.demand();
            if (feed.catchUp()) {
                turn--;
                return true;
            }
        }
        return false;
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
            link.await(signal, () -> woken, System.nanoTime() + Link.FOREVER);
        } catch (InterruptedException e) {
            // A handler left the flag set. Only stopping or closing ends delivery.
        }
    }
}
