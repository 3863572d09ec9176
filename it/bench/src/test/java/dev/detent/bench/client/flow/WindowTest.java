package dev.detent.bench.client.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.bench.client.round.Shape;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WindowTest {
    private static final int MEBIBYTE = 1 << 20;

    private final AtomicInteger sent = new AtomicInteger();
    private Thread producer;

    @AfterEach
    void stopProducer() throws InterruptedException {
        producer.interrupt();
        producer.join();
    }

    @Test
    void limitsSmallMessagesByCount() {
        produceInto(new Window(Route.queue("q", Shape.flow(1, 1, 256))));

        assertThat(sentOnceBlockedAfter(0)).isBetween(15_000, 20_000);
    }

    @Test
    void limitsLargeMessagesByBytesAndReopensWhenHalfEmpty() {
        Window window = new Window(Route.queue("q", Shape.flow(1, 2, MEBIBYTE)));
        produceInto(window);
        assertThat(sentOnceBlockedAfter(0)).isEqualTo(64);

        window.afterConsume(0, 16);
        window.afterConsume(1, 16);

        assertThat(sentOnceBlockedAfter(64)).isEqualTo(96);
    }

    @Test
    void followsATopicsSlowestSubscriber() {
        Window window = new Window(new Route("t", Route.Kind.TOPIC, MessageForm.BYTES, Shape.flow(1, 2, MEBIBYTE)));
        produceInto(window);
        assertThat(sentOnceBlockedAfter(0)).isEqualTo(64);

        window.afterConsume(0, 64);
        window.afterConsume(1, 40);

        assertThat(sentOnceBlockedAfter(64)).isEqualTo(104);
    }

    @Test
    void hasRoomForEveryProducersTransaction() {
        produceInto(new Window(Route.queue("q", Shape.transacted(2, 2, MEBIBYTE))));

        assertThat(sentOnceBlockedAfter(0)).isGreaterThan(2 * 2 * 100);
    }

    private void produceInto(Window window) {
        producer = new Thread(new FutureTask<Void>(() -> {
            while (true) {
                window.beforeSend(sent.get());
                sent.incrementAndGet();
            }
        }));
        producer.start();
    }

    private int sentOnceBlockedAfter(int earlier) {
        await().until(() -> sent.get() > earlier && producer.getState() == Thread.State.WAITING);
        return sent.get();
    }
}
