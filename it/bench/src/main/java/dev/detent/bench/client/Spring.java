package dev.detent.bench.client;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.MessageListener;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.messaginghub.pooled.jms.JmsPoolConnectionFactory;
import org.springframework.jms.connection.CachingConnectionFactory;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.listener.DefaultMessageListenerContainer;

/** Spring's template and listener containers, with the defaults that Spring Boot gives them. */
public final class Spring {
    private static final int BODY_SIZE = 1024;
    private static final int POOLED_CONNECTIONS = 4;

    public enum Factory {
        PLAIN,
        CACHING,
        POOLED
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
    }

    /** Starts listeners on empty queues of their own. */
    public void idle(int listeners, int cacheLevel) {
        for (int i = 0; i < listeners; i++) {
            listen("idle" + i, cacheLevel, message -> round.fail(new IllegalStateException("a message from nowhere")));
        }
    }

    /** Sends persistent messages to a listener for the round's length, and returns how many arrived in a second. */
    public double flow() throws Exception {
        Tally tally = new Tally(1, BODY_SIZE);
        AtomicInteger arrived = new AtomicInteger();
        listen(Layout.FORWARDED, DefaultMessageListenerContainer.CACHE_AUTO, message -> {
            try {
                tally.record(message);
            } catch (JMSException | RuntimeException e) {
                round.fail(e);
            }
            arrived.incrementAndGet();
        });
        JmsTemplate template = new JmsTemplate(factory);
        Bodies bodies = new Bodies(BODY_SIZE);
        Callable<Integer> sender = () -> {
            int sent = 0;
            while (!round.isOver()) {
                template.convertAndSend(Layout.FORWARDED, bodies.stamped(0, sent++));
            }
            return sent;
        };
        long start = System.nanoTime();
        List<Integer> sent = round.run(List.of(sender));
        round.await("all messages to arrive", () -> arrived.get() >= sent.get(0));
        double seconds = (System.nanoTime() - start) / 1e9;
        stop();
        Tally.audit(List.of(tally), sent);
        return sent.get(0) / seconds;
    }

    /** Stops all listeners at once, as a closing application does. */
    public void stop() throws InterruptedException, JMSException {
        CountDownLatch stopped = new CountDownLatch(containers.size());
        containers.forEach(container -> container.stop(stopped::countDown));
        stopped.await();
        containers.forEach(DefaultMessageListenerContainer::destroy);
        if (factory instanceof CachingConnectionFactory cache) {
            cache.destroy();
        } else if (factory instanceof JmsPoolConnectionFactory pool) {
            pool.stop();
        }
        round.disconnect();
    }

    private void listen(String queue, int cacheLevel, MessageListener listener) {
        DefaultMessageListenerContainer container = new DefaultMessageListenerContainer();
        container.setConnectionFactory(factory);
        container.setDestinationName(queue);
        container.setSessionTransacted(true);
        container.setCacheLevel(cacheLevel);
        container.setMessageListener(listener);
        container.setExceptionListener(round::fail);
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
