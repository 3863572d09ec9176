package dev.detent.core;

import dev.detent.core.client.Session;
import dev.detent.core.rights.Principal;
import dev.detent.core.state.MessageQueue;
import dev.detent.wire.Address;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.SystemObject;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps new work out while what is in flight finishes. It is not stored, so a restart or takeover ends it. */
public final class Quiescence {
    public enum Mode {
        OFF,
        /** Consumers get no more of what a stop would keep. */
        FINISH,
        /** Consumers go on. */
        DRAIN
    }

    public static final String REASON = "The engine is quiescing, and takes no new work";

    private static final long ANSWER_MILLIS = 30_000;

    private final Broker broker;
    private Mode mode = Mode.OFF;
    private Consumer<Mode> watcher = unheard -> {};

    Quiescence(Broker broker) {
        this.broker = broker;
    }

    public Mode mode() {
        return mode;
    }

    public boolean isOn() {
        return mode != Mode.OFF;
    }

    public void reportTo(Consumer<Mode> changes) {
        watcher = changes;
    }

    public void change(Mode next) {
        if (next != Mode.OFF && broker.ledger().state().isHeld()) {
            throw new Refusal(Refusal.Code.ILLEGAL_STATE, "The engine is held, so it has no work to quiesce");
        }
        if (next != mode) {
            mode = next;
            broker.dispatcher().inFlight().excuseFailures(isOn());
            broker.rulesChanged();
            watcher.accept(next);
        }
    }

    /** A returning client must still learn what became of its calls, and settle what it has. */
    public boolean turnsAway(@Nullable UUID identity, Principal principal) {
        return isOn()
                && !broker.clients().knows(identity, principal)
                && !broker.rights().mayAdminister(principal);
    }

    /** Refuses a send that is not a part of work in flight. Commands still come in, or PCF could not undo this. */
    public void checkSend(Session session, Address to) {
        boolean isCommand = !to.isTopic() && to.name().equals(SystemObject.COMMAND_QUEUE.objectName());
        if (!isCommand && !session.hasWork() && !session.client().isHolding() && !isAnswer(session)) {
            throw refusal();
        }
    }

    /** A message that was acknowledged on receipt does not come back, so to refuse what is made of it would lose it. */
    private static boolean isAnswer(Session session) {
        return !session.isInTransaction()
                && session.consumerIds()
                        .intStream()
                        .mapToObj(session.client()::consumer)
                        .anyMatch(consumer -> consumer.queue().isDurable() && consumer.settledWithin(ANSWER_MILLIS));
    }

    /** What is not durable is still delivered: it may be the reply that a request waits for, and a stop would lose it. */
    public boolean withholds(MessageQueue queue) {
        return mode == Mode.FINISH && queue.isDurable();
    }

    public static Refusal refusal() {
        return Refusal.forNow(Refusal.Code.INHIBITED, REASON);
    }
}
