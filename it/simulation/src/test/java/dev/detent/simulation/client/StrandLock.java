package dev.detent.simulation.client;

import java.util.ArrayDeque;
import java.util.Date;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** The client's {@link ReentrantLock}, whose waits are those of {@link Strands}. */
public final class StrandLock extends ReentrantLock {
    private static final long serialVersionUID = 1;

    @Override
    public void lock() {
        if (!isHeldByCurrentThread()) {
            Strands.current().strands.mayGiveWay();
        }
        take();
    }

    void take() {
        while (!tryLock()) {
            Strands.current().strands.await(() -> !isLocked(), Strands.FOREVER);
        }
    }

    @Override
    public Condition newCondition() {
        return new Signal();
    }

    @SuppressWarnings("WaitNotInLoop") // The loops are in the client.
    private final class Signal implements Condition {
        private final Queue<Object> waiters = new ArrayDeque<>();

        @Override
        public long awaitNanos(long nanos) {
            Strands strands = Strands.current().strands;
            long deadline = strands.nanoTime() + nanos;
            Object waiter = new Object();
            waiters.add(waiter);
            int holds = getHoldCount();
            for (int i = 0; i < holds; i++) {
                unlock();
            }
            strands.await(() -> !waiters.contains(waiter), nanos);
            waiters.remove(waiter);
            for (int i = 0; i < holds; i++) {
                lock();
            }
            return deadline - strands.nanoTime();
        }

        @Override
        public void await() {
            awaitUninterruptibly();
        }

        @Override
        public boolean await(long time, TimeUnit unit) {
            return awaitNanos(unit.toNanos(time)) > 0;
        }

        @Override
        public void awaitUninterruptibly() {
            awaitNanos(Strands.FOREVER);
        }

        @Override
        public boolean awaitUntil(Date deadline) {
            throw new AssertionError("No wait may depend on the wall clock");
        }

        @Override
        public void signal() {
            waiters.poll();
        }

        @Override
        public void signalAll() {
            waiters.clear();
        }
    }
}
