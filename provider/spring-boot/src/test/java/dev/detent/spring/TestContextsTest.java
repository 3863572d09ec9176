package dev.detent.spring;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.ApplicationContext;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.test.context.TestContext;
import org.springframework.test.context.TestContextManager;

/** Applications' own tests, under Spring's test framework. */
class TestContextsTest {
    private static final String QUIET = "logging.level.root=error";
    private static final String NO_BANNER = "spring.main.banner-mode=off";

    @SpringBootTest(
            classes = App.Empty.class,
            properties = {QUIET, NO_BANNER})
    static class Sending {}

    @SpringBootTest(
            classes = {App.Empty.class, Inbox.class},
            properties = {QUIET, NO_BANNER})
    static class Listening {}

    @Test
    void withNoConfigurationEachContextHasAnEngineInMemory() {
        TestContext sending = new TestContextManager(Sending.class).getTestContext();
        TestContext listening = new TestContextManager(Listening.class).getTestContext();
        try {
            ApplicationContext first = sending.getApplicationContext();
            first.getBean(JmsTemplate.class).convertAndSend("in", "left over");
            assertThat(first.getBean(Detent.class).dialer().embedded()).startsWith("memory");
            assertThat(new TestContextManager(Sending.class).getTestContext().getApplicationContext())
                    .as("the cached context")
                    .isSameAs(first);

            ApplicationContext second = listening.getApplicationContext();
            second.getBean(JmsTemplate.class).convertAndSend("in", "own");

            App.patiently()
                    .untilAsserted(() ->
                            assertThat(second.getBean(Inbox.class).received).containsExactly("own"));
        } finally {
            sending.markApplicationContextDirty(null);
            listening.markApplicationContextDirty(null);
        }
    }
}
