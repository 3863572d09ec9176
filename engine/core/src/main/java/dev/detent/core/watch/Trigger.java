package dev.detent.core.watch;

import static dev.detent.wire.admin.Attribute.APPLICID;
import static dev.detent.wire.admin.Attribute.ENVRDATA;
import static dev.detent.wire.admin.Attribute.GET;
import static dev.detent.wire.admin.Attribute.INITQ;
import static dev.detent.wire.admin.Attribute.PROCESS;
import static dev.detent.wire.admin.Attribute.TRIGDATA;
import static dev.detent.wire.admin.Attribute.TRIGDPTH;
import static dev.detent.wire.admin.Attribute.TRIGGER;
import static dev.detent.wire.admin.Attribute.TRIGINT;
import static dev.detent.wire.admin.Attribute.TRIGMPRI;
import static dev.detent.wire.admin.Attribute.TRIGTYPE;
import static dev.detent.wire.admin.Attribute.USERDATA;

import dev.detent.core.index.Backlog;
import dev.detent.core.journal.Profile;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.QueueWatcher;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.admin.Form;
import dev.detent.wire.mq.TriggerMessage;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides when one queue's messages call for a trigger message. Only those that could be delivered now count. */
final class Trigger implements QueueWatcher {
    private static final long RETRY_MILLIS = 1000;

    private enum Type {
        FIRST,
        EVERY,
        DEPTH,
        NONE
    }

    private final Watchers watchers;
    private final Ledger ledger;
    private final MessageQueue queue;
    private List<String> terms = List.of();
    private Type type = Type.NONE;
    private int leastPriority;
    private long depth;
    private long firedAt;

    /** The trigger messages that are due, and not yet sent. */
    private long owed;

    Trigger(Watchers watchers, MessageQueue queue) {
        this.watchers = watchers;
        this.ledger = watchers.ledger();
        this.queue = queue;
    }

    /** New terms apply to the messages that are already waiting. */
    void configure() {
        Profile profile = queue.profile();
        List<String> before = terms;
        terms = Stream.of(TRIGTYPE, TRIGMPRI, TRIGDPTH, INITQ, PROCESS, GET)
                .map(profile::get)
                .toList();
        type = Type.valueOf(profile.get(TRIGTYPE));
        leastPriority = queue.policy().fifo() ? 0 : (int) TRIGMPRI.numberIn(profile.attributes(), 0);
        depth = type == Type.DEPTH ? TRIGDPTH.numberIn(profile.attributes(), 1) : 1;
        if (!terms.equals(before)) {
            fireIfWaiting();
        }
    }

    void stop() {
        type = Type.NONE;
    }

    @Override
    public void arrived(long key, boolean available) {
        if (!available || Backlog.priorityOf(key) < leastPriority) {
            return;
        }
        if (type == Type.EVERY) {
            owe();
        } else if (type == Type.DEPTH || waiting() == 1 || ledger.now() - firedAt >= interval()) {
            fireIfWaiting();
        }
    }

    /** The end of a delivery delay is an arrival. A message that comes back is none, but must not be stranded. */
    @Override
    public void becameAvailable(long key, boolean firstTime) {
        if (firstTime) {
            arrived(key, true);
        } else if (waiting() == depth && Backlog.priorityOf(key) >= leastPriority) {
            fireIfWaiting();
        }
    }

    @Override
    public void lastConsumerClosed() {
        if (type != Type.EVERY) {
            fireIfWaiting();
        }
    }

    String initiationQueueName() {
        return queue.profile().get(INITQ);
    }

    void fireIfWaiting() {
        if (owed == 0 && !hasConsumers() && waiting() >= depth) {
            owe();
        }
    }

    private void owe() {
        if (owed++ == 0) {
            watchers.unblock(this);
            watchers.soon(this::send);
        }
    }

    private void send() {
        MessageQueue initiation = initiationQueue();
        Profile process =
                ledger.state().directory().find(Subject.PROCESS, queue.profile().get(PROCESS));
        if (type == Type.NONE || !queue.policy().allowsGet()) {
            owed = 0;
        } else if (process == null || initiation == null || !isMonitored(initiation)) {
            owed = 0;
            watchers.block(this);
        } else if (!send(process)) {
            ledger.timers().at(ledger.now() + RETRY_MILLIS, this::send); // The initiation queue is full.
        } else if (type == Type.DEPTH) {
            owed = 0;
            watchers.rearm(queue, Map.of(TRIGGER.name(), Form.NO));
        } else {
            firedAt = ledger.now();
            if (--owed > 0) {
                watchers.soon(this::send);
            }
        }
    }

    private boolean send(Profile process) {
        Profile profile = queue.profile();
        TriggerMessage message = new TriggerMessage(
                queue.name(),
                profile.get(PROCESS),
                profile.get(TRIGDATA),
                process.get(APPLICID),
                process.get(ENVRDATA),
                process.get(USERDATA));
        return watchers.context().send(profile.get(INITQ), message.properties(), message.body());
    }

    /** An initiation queue that triggers for every message could feed itself for ever, so it serves as none. */
    private boolean isMonitored(MessageQueue initiation) {
        return initiation.policy().allowsGet()
                && initiation.policy().allowsPut()
                && !TRIGGER.isOnIn(initiation.profile().attributes())
                && watchers.context().consumersOf(initiation) > 0;
    }

    private @Nullable MessageQueue initiationQueue() {
        return watchers.context().resolve(initiationQueueName());
    }

    private boolean hasConsumers() {
        return watchers.context().consumersOf(queue) > 0;
    }

    private int waiting() {
        return queue.backlog().availableFrom(leastPriority);
    }

    private long interval() {
        return TRIGINT.numberIn(ledger.state().directory().engine().attributes(), 0);
    }
}
