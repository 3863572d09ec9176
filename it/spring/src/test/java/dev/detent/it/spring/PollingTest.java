package dev.detent.it.spring;

import static dev.detent.spring.App.IN_MEMORY;
import static dev.detent.spring.App.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.spring.App;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.listener.DefaultMessageListenerContainer;

/** Spring's habits with consumers: one for each poll, or one that is cached and never asked again. */
class PollingTest {
    private static final int GROUPS = 5;
    private static final int EACH = 20;

    @Test
    void aStalledGroupHoldsUpNoOtherWhileConsumersComeAndGo() throws Exception {
        Gate stall = new Gate();
        Set<String> inHand = ConcurrentHashMap.newKeySet();
        List<Object> faults = new CopyOnWriteArrayList<>();
        Map<String, List<Integer>> received = new ConcurrentHashMap<>();
        List<Integer> inOrder = IntStream.range(0, EACH).boxed().toList();
        try (App app = App.start(IN_MEMORY)) {
            for (int i = 0; i < GROUPS * EACH; i++) {
                sendInGroup(app.jms(), "g" + i % GROUPS, i / GROUPS);
            }
            DefaultMessageListenerContainer container = new DefaultMessageListenerContainer();
            container.setConnectionFactory(app.bean(ConnectionFactory.class));
            container.setDestinationName("jobs");
            container.setCacheLevel(DefaultMessageListenerContainer.CACHE_NONE);
            container.setSessionTransacted(true);
            container.setConcurrentConsumers(4);
            container.setReceiveTimeout(50);
            container.setMessageListener((MessageListener) message -> {
                try {
                    String group = message.getStringProperty("JMSXGroupID");
                    if (!inHand.add(group)) {
                        faults.add(group + " has two owners");
                    }
                    if (group.equals("g0")) {
                        stall.pass();
                    }
                    received.computeIfAbsent(group, name -> new CopyOnWriteArrayList<>())
                            .add(Integer.valueOf(message.getBody(String.class)));
                    inHand.remove(group);
                } catch (JMSException | InterruptedException e) {
                    faults.add(e);
                }
            });
            container.initialize();
            container.start();
            try {
                stall.whileHeld(() -> patiently()
                        .untilAsserted(() -> assertThat(received.values())
                                .hasSize(GROUPS - 1)
                                .containsOnly(inOrder)));
                patiently().untilAsserted(() -> assertThat(received).containsEntry("g0", inOrder));
            } finally {
                container.shutdown();
            }
        }
        assertThat(faults).isEmpty();
    }

    @Test
    void aCachedConsumerThatIsNotAskedAgainKeepsNeitherMessagesNorItsGroup() throws Exception {
        try (App caching = App.start(IN_MEMORY, "spring.jms.cache.consumers=true");
                App other = App.start(IN_MEMORY)) {
            for (int i = 0; i < EACH; i++) {
                sendInGroup(other.jms(), "g", i);
            }
            List<Integer> received = new ArrayList<>();
            for (int i = 0; i < EACH; i++) {
                Message message = (i < EACH / 2 ? caching : other).jms().receive("jobs");
                assertThat(message.getJMSRedelivered()).isFalse();
                received.add(Integer.valueOf(message.getBody(String.class)));
            }
            assertThat(received).isSorted().doesNotHaveDuplicates();
        }
    }

    private static void sendInGroup(JmsTemplate jms, String group, int number) {
        jms.convertAndSend("jobs", Integer.toString(number), message -> {
            message.setStringProperty("JMSXGroupID", group);
            return message;
        });
    }
}
