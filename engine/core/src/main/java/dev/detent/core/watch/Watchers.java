package dev.detent.core.watch;

import static dev.detent.wire.admin.Attribute.TRIGGER;

import dev.detent.core.journal.Profile;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Gives each queue the watchers that its attributes ask for. Any other queue's traffic costs nothing here. */
public final class Watchers {
    private final Ledger ledger;
    private final WatcherContext context;
    private final Map<MessageQueue, Trigger> triggers = new LinkedHashMap<>();
    private final Map<MessageQueue, QueueEvents> events = new HashMap<>();

    /** Those that would fire if their initiation queue and process were ready. */
    private final Set<Trigger> blocked = new LinkedHashSet<>();

    /** Each name that has been an {@code INITQ} in this run, so that other queues' consumers cost no search. */
    private final Set<String> initiationQueues = new LinkedHashSet<>();

    private boolean retrying;
    private long dropped;

    public Watchers(Ledger ledger, WatcherContext context) {
        this.ledger = ledger;
        this.context = context;
    }

    /** Call it whenever a queue has been defined or altered. */
    public void review(MessageQueue queue) {
        if (TRIGGER.isOnIn(queue.profile().attributes())) {
            Trigger trigger = triggers.computeIfAbsent(queue, key -> queue.addWatcher(new Trigger(this, queue)));
            trigger.configure();
            initiationQueues.add(trigger.initiationQueueName());
        } else {
            stopTriggering(queue);
        }
        if (QueueEvents.areArmedOn(queue)) {
            events.computeIfAbsent(queue, key -> queue.addWatcher(new QueueEvents(this, queue)))
                    .configure();
        } else {
            stopEvents(queue);
        }
    }

    public void forget(MessageQueue queue) {
        stopTriggering(queue);
        stopEvents(queue);
    }

    /** A monitor that opens an initiation queue hears of each queue whose messages are waiting. */
    public void firstConsumerOpened(MessageQueue queue) {
        for (String name : initiationQueues) {
            if (context.resolve(name) == queue) {
                triggers.values().stream()
                        .filter(trigger -> trigger.initiationQueueName().equals(name))
                        .forEach(Trigger::fireIfWaiting);
            }
        }
    }

    /** Something was defined or altered that a blocked trigger may have been waiting for. */
    public void definitionsChanged() {
        if (!retrying && !blocked.isEmpty()) {
            retrying = true;
            soon(() -> {
                retrying = false;
                Set<Trigger> waiting = new LinkedHashSet<>(blocked);
                blocked.clear();
                waiting.forEach(Trigger::fireIfWaiting);
            });
        }
    }

    /** Counts an event or report that its queue refused. */
    public void countDropped() {
        dropped++;
    }

    public long dropped() {
        return dropped;
    }

    /** Changes a queue's attributes as MQ does when something fires. No administrator has altered it. */
    void rearm(MessageQueue queue, Map<String, String> changes) {
        Profile old = queue.profile();
        ledger.define(queue.definition().with(old.replaced(old.with(changes), old.alteredAt())));
        review(queue);
    }

    void block(Trigger trigger) {
        blocked.add(trigger);
    }

    void unblock(Trigger trigger) {
        blocked.remove(trigger);
    }

    /** Runs a task once the present command is over. */
    void soon(Runnable task) {
        ledger.timers().at(ledger.now(), task);
    }

    Ledger ledger() {
        return ledger;
    }

    WatcherContext context() {
        return context;
    }

    private void stopTriggering(MessageQueue queue) {
        Trigger trigger = triggers.remove(queue);
        if (trigger != null) {
            queue.removeWatcher(trigger);
            blocked.remove(trigger);
            trigger.stop();
        }
    }

    private void stopEvents(MessageQueue queue) {
        QueueEvents watcher = events.remove(queue);
        if (watcher != null) {
            queue.removeWatcher(watcher);
            watcher.stop();
        }
    }
}
