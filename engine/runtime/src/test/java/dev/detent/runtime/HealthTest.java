package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.store.Log;
import dev.detent.store.MemoryLog;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class HealthTest {
    private final AtomicLong nanos = new AtomicLong();

    @Test
    void aFullStoreStaysReadyAndAStoppedEngineIsNotAlive() throws IOException {
        ScheduledExecutorService loop = Threads.newLoop();
        AtomicBoolean full = new AtomicBoolean();
        Log memory = new MemoryLog(1 << 26, loop);
        Log log = (Log) Proxy.newProxyInstance(
                Log.class.getClassLoader(),
                new Class<?>[] {Log.class},
                (proxy, method, values) ->
                        method.getName().equals("isFull") ? full.get() : method.invoke(memory, values));
        try {
            Engine engine = Engines.on(log, Settings.DEFAULTS, Loop.of(loop), HostClocks.SYSTEM);
            full.set(true);
            await().atMost(Duration.ofMinutes(1))
                    .until(engine::health, health -> health == Health.DISK_FULL && health.isReady());

            engine.close();
            assertThat(engine.health().isAlive()).isFalse();
        } finally {
            loop.shutdownNow();
        }
    }

    @Test
    void aSilentLoopIsBusyAtFirstAndThenHungAndIsAskedOnce() {
        List<Runnable> loop = new ArrayList<>();
        HealthCheck healthCheck = new HealthCheck(loop::add, () -> Health.READY, nanos::get);
        ScheduledExecutorService hasty = new ScheduledThreadPoolExecutor(1) {
            @Override
            public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
                return super.schedule(task, 0, unit);
            }
        };

        assertThat(healthCheck.check(hasty).join()).isEqualTo(Health.BUSY).matches(Health::isAlive);
        nanos.addAndGet(HealthCheck.HANG.toNanos());
        assertThat(healthCheck.check(hasty).join()).isEqualTo(Health.HUNG).matches(health -> !health.isAlive());
        assertThat(loop).hasSize(1);

        loop.remove(0).run();
        assertThat(healthCheck.check(hasty).join()).isEqualTo(Health.BUSY);
        hasty.shutdownNow();
    }
}
