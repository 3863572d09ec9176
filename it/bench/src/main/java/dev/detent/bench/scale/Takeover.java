package dev.detent.bench.scale;

import dev.detent.bench.client.Scenario;
import dev.detent.bench.client.flow.Flow;
import dev.detent.bench.client.flow.Route;
import dev.detent.bench.client.flow.Sender;
import dev.detent.bench.client.flow.Senders;
import dev.detent.bench.client.round.Parameter;
import dev.detent.bench.client.round.Round;
import dev.detent.bench.client.round.Shape;
import jakarta.jms.JMSException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;

/** The work of {@link Scenario#DURABLE_16}, during which the engine that serves it is killed. */
final class Takeover {
    private static final Shape SHAPE = Scenario.DURABLE_16.shape();
    private static final Duration WORK_BEFORE_THE_KILL = Duration.ofSeconds(8);

    /** Returns once the engine is dead. */
    interface Kill {
        void run() throws InterruptedException;
    }

    private final CountDownLatch begun = new CountDownLatch(1);
    private final Set<Sender> resumed = ConcurrentHashMap.newKeySet();
    private volatile boolean dead;

    private Takeover() {}

    /** Seconds from the kill until every producer is sending again. Throws if a message was lost or doubled. */
    static double time(Round round, Kill kill) throws Exception {
        Takeover takeover = new Takeover();
        FutureTask<Double> seconds = round.start(() -> takeover.killAndWait(round, kill));
        Flow.BLOCKING.from(takeover::watched).run(round, SHAPE);
        round.disconnect();
        return seconds.get();
    }

    private double killAndWait(Round round, Kill kill) throws Exception {
        round.await("the first send", () -> begun.getCount() == 0);
        Thread.sleep(WORK_BEFORE_THE_KILL.toMillis());
        long start = System.nanoTime();
        kill.run();
        dead = true;
        round.await("every producer to send again", () -> resumed.size() == SHAPE.get(Parameter.PRODUCERS));
        double seconds = (System.nanoTime() - start) / 1e9;
        round.endNow();
        return seconds;
    }

    private Sender watched(Round round, Route route) throws JMSException {
        Sender sender = Senders.persistent(round, route);
        return body -> {
            // The answer to an earlier send could be the dead engine's last.
            boolean counts = dead;
            sender.send(body);
            begun.countDown();
            if (counts) {
                resumed.add(sender);
            }
        };
    }
}
