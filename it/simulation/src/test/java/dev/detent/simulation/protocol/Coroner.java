package dev.detent.simulation.protocol;

import static dev.detent.simulation.Invariant.CONTENT_HOLDS;
import static dev.detent.simulation.Invariant.NON_PERSISTENT_ENDS_WITH_THE_ENGINE;
import static dev.detent.simulation.Invariant.NOTHING_EXPIRES_EARLY;
import static dev.detent.simulation.Invariant.ONLY_FAILURES_CONDEMN;

import dev.detent.runtime.Caller;
import dev.detent.runtime.Letter;
import dev.detent.runtime.Machine;
import dev.detent.runtime.MachineFixture;
import dev.detent.simulation.Event;
import dev.detent.wire.Mark;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.message.EncodedMessage;
import java.util.Arrays;
import java.util.List;

/** Empties the dead-letter queue at the end of a run, and asks why each message is there. */
final class Coroner {
    private final Machine machine;
    private final Model model;
    private final List<Mailbox> mailboxes;
    private final Caller caller;

    Coroner(Machine machine, Model model, List<Mailbox> mailboxes) {
        this.machine = machine;
        this.model = model;
        this.mailboxes = mailboxes;
        this.caller = Caller.of(machine);
    }

    void drain() {
        caller.consume(MachineFixture.DEAD_LETTERS);
        List<Response.Deliver> deliveries = caller.take(Response.Deliver.class);
        deliveries.forEach(this::examine);
        caller.succeeds(new Request.Commit(Caller.CALL, Caller.PLAIN, List.of(new Mark(0, deliveries.size()))));
        caller.wire.cut();
    }

    private void examine(Response.Deliver delivery) {
        machine.census.count(Event.DEAD_LETTER);
        byte[] bytes = delivery.parcel().message();
        Sent sent = model.sent().get(Letter.numberOf(bytes));
        Letter letter = sent.letter();
        EncodedMessage message = new EncodedMessage(bytes);
        NOTHING_EXPIRES_EARLY.check(delivery.lifetime() == 0, letter);
        NON_PERSISTENT_ENDS_WITH_THE_ENGINE.check(sent.survivesOn(machine), letter);
        checkPart(letter, 0, Arrays.copyOfRange(bytes, message.bodyOffset(), bytes.length));
        for (int i = 0; i < letter.pieces(); i++) {
            caller.tell(
                    new Request.Fetch(Caller.CALL, 0, null, delivery.parcel().key(), i));
            checkPart(letter, i + 1, caller.one(Response.Piece.class).bytes());
        }
        String origin = (String) message.properties().get("JMS_Detent_DeadLetterOrigin");
        for (Mailbox mailbox : mailboxes) {
            if (mailbox.isOriginOfDeadLetter(origin)) {
                Copy copy = mailbox.copyOf(sent);
                ONLY_FAILURES_CONDEMN.check(copy.mayBeCondemned() && !copy.deadLettered, copy, copy.mostFailures);
                copy.proveUnacknowledged();
                copy.deadLettered = true;
            }
        }
    }

    private static void checkPart(Letter letter, int index, byte[] bytes) {
        CONTENT_HOLDS.check(Arrays.equals(bytes, letter.part(index)), letter, index);
    }
}
