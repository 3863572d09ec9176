package dev.detent.wire.frame;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HeartbeatLogTest {
    private final Logger logger = Logger.getLogger(HeartbeatLog.class.getName());
    private final List<String> logged = new ArrayList<>();
    private final HeartbeatLog log = new HeartbeatLog();

    @BeforeEach
    void listen() {
        logger.setFilter(entry -> !logged.add(entry.getMessage()));
    }

    @AfterEach
    void stopListening() {
        logger.setFilter(null);
    }

    @Test
    void anUnusualAgreementIsLoggedOnce() {
        List.of(300, 30, 30, 300, 60).forEach(this::agree);

        assertThat(logged)
                .containsExactly(
                        "DET1102I Agreed with a peer on heartbeat.interval=30s, heartbeat.timeout=7s",
                        "DET1102I Agreed with a peer on heartbeat.interval=60s, heartbeat.timeout=7s");
    }

    @Test
    void everChangingProposalsDoNotFillTheLog() {
        for (int seconds = 0; seconds < 1000; seconds++) {
            agree(seconds);
        }

        assertThat(logged).hasSize(32);
    }

    private void agree(int seconds) {
        log.agreed(new Heartbeat.Terms(Duration.ofSeconds(seconds), Duration.ofSeconds(7)), "a peer");
    }
}
