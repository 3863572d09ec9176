package dev.detent.jms.protocol;

import static dev.detent.jms.transport.ConnectionOptions.FOREVER;

import dev.detent.wire.Parcel;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.Condition;

/**
 * Runs a session's handlers one at a time, taking its consumers in turn. Its thread exists while there are handlers and
 * delivery is started, and is no daemon: an application that only listens stays alive.
 */
final class Dispatcher {
    private final ClientConnection connection;
    private final int session;
    private final Condition signal;
    private final Set<ClientConsumer> consumers = new HashSet<>();

    /** Those that may have a delivery or need to ask for one, next in turn first. The idle ones cost nothing. */
    private final ConsumerLine awake = new ConsumerLine();

    private boolean running;

    private final class DispatchThread extends Thread {
        DispatchThread() {
            super("detent-session-" + connection.terms().connection() + "-" + session);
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

    Dispatcher(ClientConnection connection, int session) {
        this.connection = connection;
        this.session = session;
        signal = connection.newSignal();
    }

    static boolean isDispatchThreadOf(ClientConnection connection) {
        return Thread.currentThread() instanceof DispatchThread thread && connection.equals(thread.owner().connection);
    }

    boolean isCurrentThread() {
        return Thread.currentThread() instanceof DispatchThread thread && equals(thread.owner());
    }

    void add(ClientConsumer consumer) {
        consumers.add(consumer);
        wake(consumer);
    }

    void remove(ClientConsumer consumer) {
        if (consumers.remove(consumer)) {
            awake.remove(consumer.turn);
            connection.wake(signal);
        }
    }

    /** The consumer has a handler. */
    void wake(ClientConsumer consumer) {
        if (!consumer.isHalted()) {
            awake.add(consumer.turn);
        }
        connection.wake(signal);
        if (!running && hasWork()) {
            new DispatchThread().start();
            running = true;
        }
    }

    private boolean hasWork() {
        return !consumers.isEmpty() && connection.consumers().isStarted() && connection.isAlive();
    }

    private void dispatch() {
        connection.lock();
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
            connection.unlockAndFlush();
        }
    }

    private void serve(ClientConsumer consumer) {
        Parcel delivery = consumer.take(System.nanoTime());
        if (delivery == null) {
            consumer.demand();
            if (!consumer.catchUp()) {
                awake.remove(consumer.turn);
            }
            return;
        }
        handle(consumer, delivery);
        if (awake.size() > 1 && awake.remove(consumer.turn)) {
            awake.add(consumer.turn);
        }
    }

    private void handle(ClientConsumer consumer, Parcel delivery) {
        ClientConsumer.Handler handler = Objects.requireNonNull(consumer.handler());
        boolean dealtWith = false;
        try {
            // The last acknowledgement and any credit leave in one write, before the application sees more.
            connection.unlockAndFlush();
            dealtWith = connection.isAlive() && handler.handle(delivery);
        } finally {
            connection.lock();
            consumer.measurePace(System.nanoTime());
            consumer.finish(dealtWith);
        }
        consumer.session().storeLastAck();
    }

    private void awaitWake() {
        try {
            connection.await(signal, () -> !awake.isEmpty() || !hasWork(), System.nanoTime() + FOREVER);
        } catch (InterruptedException e) {
            // A handler left the flag set. Only stopping or closing ends delivery.
        }
    }
}
