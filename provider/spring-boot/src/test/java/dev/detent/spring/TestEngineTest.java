package dev.detent.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.junit.DetentTest;
import dev.detent.junit.TestEngine;
import jakarta.jms.JMSContext;
import java.time.Duration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

/** The manual's example. */
@DetentTest
@DirtiesContext
@SpringBootTest(
        classes = {App.Empty.class, Inbox.class},
        properties = {"logging.level.root=error", "spring.main.banner-mode=off"})
class TestEngineTest {
    private static TestEngine engine;

    @BeforeAll
    static void keep(TestEngine started) {
        engine = started;
    }

    @DynamicPropertySource
    static void connect(DynamicPropertyRegistry properties) {
        properties.add("detent.url", engine::url);
    }

    @Test
    void aListenerGetsADelayedMessageAfterACrash(JMSContext context, @Autowired Inbox inbox) {
        context.createProducer()
                .setDeliveryDelay(Duration.ofDays(1).toMillis())
                .send(context.createQueue("in"), "tomorrow");
        engine.crash();
        engine.restart();

        engine.advance(Duration.ofDays(1));

        App.patiently().untilAsserted(() -> assertThat(inbox.received).containsExactly("tomorrow"));
    }
}
