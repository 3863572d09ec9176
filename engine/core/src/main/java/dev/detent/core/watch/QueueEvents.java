package dev.detent.core.watch;

import static dev.detent.wire.admin.Attribute.PERFMEV;
import static dev.detent.wire.admin.Attribute.QDEPTHHI;
import static dev.detent.wire.admin.Attribute.QDEPTHLO;
import static dev.detent.wire.admin.Attribute.QDPHIEV;
import static dev.detent.wire.admin.Attribute.QDPLOEV;
import static dev.detent.wire.admin.Attribute.QDPMAXEV;
import static dev.detent.wire.admin.Attribute.QSVCIEV;
import static dev.detent.wire.admin.Attribute.QSVCINT;

import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.QueuePolicy;
import dev.detent.core.state.QueueWatcher;
import dev.detent.core.state.Timers;
import dev.detent.wire.admin.SystemObject;
import dev.detent.wire.mq.MqProperties;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Raises one queue's depth and service interval events. */
final class QueueEvents implements QueueWatcher {
    private static final long STOPPED = -1;

    private final Watchers watchers;
    private final Ledger ledger;
    private final MessageQueue queue;
    private final Set<PerformanceEvent> armed = EnumSet.noneOf(PerformanceEvent.class);
    private long highPercent;
    private long lowPercent;
    private long interval;

    /** Since when the queue has had messages and no get. */
    private long unservedSince;

    private Timers.@Nullable Timer timer;

    QueueEvents(Watchers watchers, MessageQueue queue) {
        this.watchers = watchers;
        this.ledger = watchers.ledger();
        this.queue = queue;
        this.unservedSince = depth() == 0 ? STOPPED : ledger.now();
    }

    /** The event queue raises none, or each would cause the next. */
    static boolean areArmedOn(MessageQueue queue) {
        return !armedOn(queue).isEmpty() && !queue.name().equals(SystemObject.EVENT_QUEUE.objectName());
    }

    void configure() {
        Map<String, String> attributes = queue.profile().attributes();
        stop();
        armed.addAll(armedOn(queue));
        highPercent = QDEPTHHI.numberIn(attributes, 0);
        lowPercent = QDEPTHLO.numberIn(attributes, 0);
        interval = QSVCINT.numberIn(attributes, 0);
        watchService();
    }

    void stop() {
        armed.clear();
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
    }

    @Override
    public void arrived(long key, boolean available) {
        raiseIf(PerformanceEvent.DEPTH_HIGH, depth() * 100 >= highPercent * maxDepth());
        if (unservedSince == STOPPED) {
            unservedSince = ledger.now();
            watchService();
        } else {
            raiseIf(PerformanceEvent.SERVICE_HIGH, isOverdue());
        }
    }

    @Override
    public void left(boolean taken) {
        raiseIf(PerformanceEvent.DEPTH_LOW, depth() * 100 <= lowPercent * maxDepth());
        if (taken && unservedSince != STOPPED) {
            raiseIf(isOverdue() ? PerformanceEvent.SERVICE_HIGH : PerformanceEvent.SERVICE_OK, true);
            unservedSince = ledger.now();
        }
        unservedSince = depth() == 0 ? STOPPED : unservedSince;
        watchService();
    }

    @Override
    public void refusedAsFull() {
        raiseIf(PerformanceEvent.FULL, true);
    }

    /** A queue that nobody touches is the worst served, so the event does not wait for its next put or get. */
    private void watchService() {
        if (timer == null
                && unservedSince != STOPPED
                && armed.contains(PerformanceEvent.SERVICE_HIGH)
                && !isOverdue()) {
            timer = ledger.timers().at(unservedSince + interval + 1, () -> {
                timer = null;
                raiseIf(PerformanceEvent.SERVICE_HIGH, isOverdue());
                watchService();
            });
        }
    }

    private void raiseIf(PerformanceEvent event, boolean condition) {
        if (condition
                && armed.contains(event)
                && PERFMEV.isOnIn(ledger.state().directory().engine().attributes())) {
            armed.remove(event);
            byte[] body = event.body(
                    watchers.context().engineName(),
                    queue.name(),
                    queue.counters().reset(queue.backlog().size(), ledger.now()),
                    ledger.now());
            watchers.rearm(queue, event.arming());
            watchers.soon(() -> send(body));
        }
    }

    private void send(byte[] body) {
        Map<String, Object> properties = MqProperties.of(PerformanceEvent.FORMAT, PerformanceEvent.ORDER);
        if (!watchers.context().send(SystemObject.EVENT_QUEUE.objectName(), properties, body)) {
            watchers.countDropped();
        }
    }

    private boolean isOverdue() {
        return unservedSince != STOPPED && ledger.now() - unservedSince > interval;
    }

    private long depth() {
        return queue.backlog().depth();
    }

    private long maxDepth() {
        return queue.policy().maxDepth();
    }

    private static Set<PerformanceEvent> armedOn(MessageQueue queue) {
        Map<String, String> attributes = queue.profile().attributes();
        Set<PerformanceEvent> armed = EnumSet.noneOf(PerformanceEvent.class);
        if (queue.policy().maxDepth() != QueuePolicy.NO_LIMIT) {
            addIf(armed, PerformanceEvent.DEPTH_HIGH, QDPHIEV.isOnIn(attributes));
            addIf(armed, PerformanceEvent.DEPTH_LOW, QDPLOEV.isOnIn(attributes));
            addIf(armed, PerformanceEvent.FULL, QDPMAXEV.isOnIn(attributes));
        }
        addIf(armed, PerformanceEvent.SERVICE_HIGH, QSVCIEV.in(attributes).equals("HIGH"));
        addIf(armed, PerformanceEvent.SERVICE_OK, QSVCIEV.in(attributes).equals("OK"));
        return armed;
    }

    private static void addIf(Set<PerformanceEvent> armed, PerformanceEvent event, boolean condition) {
        if (condition) {
            armed.add(event);
        }
    }
}
