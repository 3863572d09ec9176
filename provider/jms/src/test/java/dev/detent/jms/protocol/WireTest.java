package dev.detent.jms.protocol;

import static dev.detent.jms.transport.ConnectionOptions.FOREVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.wire.Transport;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class WireTest {
    private static final int READERS = 200;

    @Test
    void readersThatWaitHoldNoDirectMemory() {
        Silent engine = new Silent(new Semaphore(0));
        ExecutorService readers = Executors.newCachedThreadPool();
        long before = directBuffers();
        try {
            for (int i = 0; i < READERS; i++) {
                Wire wire = new Wire(engine, FOREVER, (lost, cause) -> {});
                var unused = readers.submit(() -> wire.read(FOREVER));
            }
            await().until(() -> engine.waiting().getQueueLength() == READERS);

            assertThat(directBuffers() - before).isLessThan(READERS / 4);
        } finally {
            engine.waiting().release(READERS);
            readers.shutdown();
        }
    }

    private static long directBuffers() {
        return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .filter(pool -> pool.getName().equals("direct"))
                .mapToLong(BufferPoolMXBean::getCount)
                .sum();
    }

    private record Silent(Semaphore waiting) implements Transport {
        @Override
        public boolean awaitBytes(long timeoutNanos) {
            waiting.acquireUninterruptibly();
            return false;
        }

        @Override
        public int read(ByteBuffer into) {
            return 0;
        }

        @Override
        public void write(ByteBuffer from, long timeoutNanos) {}

        @Override
        public void wakeReader() {}

        @Override
        public void close() {}
    }
}
