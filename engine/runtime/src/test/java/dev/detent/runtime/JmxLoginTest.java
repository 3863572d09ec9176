package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.runtime.admin.JmxAuthenticator;
import dev.detent.wire.Login;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class JmxLoginTest {

    @Test
    void aLoginGivesUpOnAHungEngineAndTheNextOneSucceeds() throws IOException {
        ScheduledExecutorService loop = Threads.newLoop();
        try (Engine engine = Engines.inMemory(Settings.DEFAULTS, loop)) {
            Login token = new Login("", engine.adminToken());
            Semaphore hang = new Semaphore(0);
            loop.execute(hang::acquireUninterruptibly);
            try {
                assertThatThrownBy(() -> new JmxAuthenticator(engine, 1).admit(token))
                        .isInstanceOf(IOException.class)
                        .hasMessage("The engine did not check the login within 1 ms");
            } finally {
                hang.release();
            }

            assertThat(new JmxAuthenticator(engine, LocalClient.PATIENCE_MILLIS).admit(token))
                    .isInstanceOf(LocalClient.class);
        } finally {
            loop.shutdownNow();
        }
    }
}
