package dev.detent.bench.client.flow;

import dev.detent.bench.client.round.Round;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.MessageListener;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.messaginghub.pooled.jms.JmsPoolConnectionFactory;
import org.springframework.jms.connection.CachingConnectionFactory;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.listener.DefaultMessageListenerContainer;

/** Spring's template and listener containers, with the defaults that Spring Boot gives them. */
public final class Spring {
    /** Spring's second would hold up the end of each round. */
    private static final long FLOW_RECEIVE_MILLIS = 100;

    private static final int POOLED_CONNECTIONS = 4;

    public enum Factory {
        PLAIN,
        CACHING,
        POOLED;

        /** A {@code JmsTemplate} for each producer, and a transacted listener container for each consumer. */
        public Flow flow() {
            return Flow.BLOCKING
                    .from((round, route) -> new Spring(round, this).sender(route))
                    .to((round, check) -> new Spring(round, this).receiver(check));
        }
    }

    private final Round round;
    private final ConnectionFactory factory;
    private final List<DefaultMessageListenerContainer> containers = new ArrayList<>();

    public Spring(Round round, Factory kind) {
        this.round = round;
        factory = switch (kind) {
            case PLAIN -> round.factory();
            case CACHING -> new CachingConnectionFactory(round.factory());
            case POOLED -> pool(round.factory());
        };
        round.atDisconnect(this::stop);
    }

    /** Starts listeners on empty queues of their own, until the round disconnects. */
    public void idle(int listeners, int cacheLevel) {
        for (int i = 0; i < listeners; i++) {
            DefaultMessageListenerContainer container =
                    container("idle" + i, message -> round.fail(new IllegalStateException("a message from nowhere")));
            container.setCacheLevel(cacheLevel);
            start(container);
        }
    }

    private Sender sender(Route route) {
        JmsTemplate template = new JmsTemplate(factory);
        return body -> template.convertAndSend(route.name(), body);
    }

    private Receiver receiver(ConsumerCheck check) {
        DefaultMessageListenerContainer container = container(check.route.name(), Receivers.listener(round, check));
        container.setReceiveTimeout(FLOW_RECEIVE_MILLIS);
        start(container);
        return Receiver.SETTLED;
    }

    /** Stops all listeners at once, as a closing application does. */
    private void stop() throws InterruptedException {
        CountDownLatch stopped = new CountDownLatch(containers.size());
        containers.forEach(container -> container.stop(stopped::countDown));
        stopped.await();
        containers.forEach(DefaultMessageListenerContainer::destroy);
        if (factory instanceof CachingConnectionFactory cache) {
            cache.destroy();
        } else if (factory instanceof JmsPoolConnectionFactory pool) {
            pool.stop();
        }
    }

    private DefaultMessageListenerContainer container(String queue, MessageListener listener) {
        DefaultMessageListenerContainer container = new DefaultMessageListenerContainer();
        container.setConnectionFactory(factory);
        container.setDestinationName(queue);
        container.setSessionTransacted(true);
        container.setMessageListener(listener);
        container.setExceptionListener(round::fail);
        return container;
    }

    private void start(DefaultMessageListenerContainer container) {
        container.initialize();
        container.start();
        containers.add(container);
    }

    private static ConnectionFactory pool(ConnectionFactory plain) {
        JmsPoolConnectionFactory pool = new JmsPoolConnectionFactory();
        pool.setConnectionFactory(plain);
        pool.setMaxConnections(POOLED_CONNECTIONS);
        return pool;
    }
}
