package dev.detent.it.spring;

import java.util.concurrent.CountDownLatch;

/** Holds a listener in the middle of a message, while the test does something to the engine. */
final class Gate {
    private final CountDownLatch reached = new CountDownLatch(1);
    private final CountDownLatch opened = new CountDownLatch(1);

    void pass() throws InterruptedException {
        reached.countDown();
        opened.await();
    }

    void whileHeld(AutoCloseable action) throws Exception {
        try {
            reached.await();
            action.close();
        } finally {
            opened.countDown();
        }
    }
}
