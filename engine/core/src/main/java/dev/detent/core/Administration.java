package dev.detent.core;

import static dev.detent.wire.Refusal.Code.ILLEGAL_STATE;
import static dev.detent.wire.Refusal.Code.INVALID_DESTINATION;
import static dev.detent.wire.Refusal.Code.INVALID_REQUEST;

import dev.detent.core.delivery.Dispatcher;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Storage;
import dev.detent.core.state.Catalog;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.QueueAttribute;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Refusal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Carries out the admin commands that change something, and passes the rest to {@link Inquiries}. */
final class Administration {
    private final Ledger ledger;
    private final Catalog catalog;
    private final Destinations destinations;
    private final Inquiries inquiries;

    Administration(
            Ledger ledger,
            Storage storage,
            Destinations destinations,
            Dispatcher dispatcher,
            Roster roster,
            Broker.Identity identity) {
        this.ledger = ledger;
        this.catalog = ledger.state().catalog();
        this.destinations = destinations;
        this.inquiries = new Inquiries(ledger, storage, dispatcher, roster, identity);
    }

    List<Map<String, String>> execute(AdminCommand command) {
        if (command.verb() == Verb.DISPLAY) {
            return inquiries.display(command.subject(), command.name());
        }
        if (command.subject() == Subject.QUEUE) {
            changeQueue(command.verb(), Address.queue(command.name()).checked(), command.attributes());
        } else if (command.subject() == Subject.SUBSCRIPTION && command.verb() == Verb.DELETE) {
            destinations.unsubscribe(command.attributes().get("CLIENTID"), command.name());
        } else {
            throw new Refusal(INVALID_REQUEST, command.verb() + " does not apply to " + command.subject());
        }
        return List.of();
    }

    private void changeQueue(Verb verb, Address address, Map<String, String> attributes) {
        attributes.forEach(QueueAttribute::check);
        MessageQueue queue = catalog.queueAt(address);
        if (verb == Verb.DEFINE) {
            if (queue != null) {
                throw new Refusal(ILLEGAL_STATE, "The " + address + " is already defined");
            }
            destinations.define(address, new TreeMap<>(attributes));
        } else if (queue == null) {
            throw new Refusal(INVALID_DESTINATION, "The " + address + " is not defined");
        } else if (verb == Verb.ALTER) {
            Map<String, String> merged = new TreeMap<>(((Change.QueueDefined) queue.definition()).attributes());
            merged.putAll(attributes);
            ledger.define(new Change.QueueDefined(queue.id(), address, merged));
        } else if (queue.backlog().held() > 0 || queue.uncommitted() > 0) {
            throw new Refusal(ILLEGAL_STATE, "Consumers or transactions hold messages of the " + address);
        } else if (verb == Verb.CLEAR) {
            ledger.record(new Change.Cleared(queue.id()), true);
        } else {
            destinations.checkUnused(queue, address.toString());
            if (queue.backlog().size() > 0) {
                throw new Refusal(ILLEGAL_STATE, "The " + address + " is not empty: clear it first");
            }
            ledger.delete(queue);
        }
    }
}
