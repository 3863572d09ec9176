package dev.detent.simulation.client;

import static dev.detent.simulation.Invariant.CONFIRMED_IS_NEVER_LOST;
import static dev.detent.simulation.Invariant.CONTENT_HOLDS;
import static dev.detent.simulation.Invariant.IDS_ARE_UNIQUE;
import static dev.detent.simulation.Invariant.ONLY_FAILURES_CONDEMN;
import static dev.detent.simulation.Invariant.REPEATS_COUNT_HIGHER;
import static dev.detent.simulation.Invariant.SELECTION_HOLDS;

import dev.detent.runtime.Machine;
import dev.detent.simulation.Event;
import dev.detent.simulation.Work;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * All that the applications have sent and seen. Two of them can see one message in either order, since one may be cut
 * off with a copy, so deliveries are ordered by their counts and not by time.
 */
final class Books {
    /** One message. */
    static final class Item {
        final int number;
        final String destination;
        final boolean persistent;
        final Work work;

        /** Stands for all the items that must keep their order. */
        final Object lane;

        private final int start;
        private final NavigableMap<Integer, Sighting> sightings = new TreeMap<>();
        private String id;
        private boolean deadLettered;
        private boolean returnedToTheDying;

        private Item(int number, String destination, boolean persistent, Work work, Object lane, int start) {
            this.number = number;
            this.destination = destination;
            this.persistent = persistent;
            this.work = work;
            this.lane = lane;
            this.start = start;
        }

        byte[] body() {
            byte[] body = new byte[number % 16 == 0 ? 3000 : number * 37 % 400];
            new SplittableRandom(number).nextBytes(body);
            return body;
        }

        @Override
        public String toString() {
            return (persistent ? "message " : "non-persistent message ") + number + " to " + destination + ", seen as "
                    + sightings.keySet();
        }
    }

    /** The acknowledgement is null if it is automatic, and may rightly be lost to a rival. */
    private record Sighting(Work acknowledgement) {}

    private static final String NUMBER = "number";

    private final Machine machine;
    private final List<Item> items = new ArrayList<>();
    private final Set<String> ids = new HashSet<>();

    Books(Machine machine) {
        this.machine = machine;
    }

    Item sending(String destination, boolean persistent, Work work, Object lane, Host sender) {
        Item item = new Item(items.size(), destination, persistent, work, lane, sender.connectedInStart());
        items.add(item);
        return item;
    }

    static Message messageOf(Item item, Session session) throws JMSException {
        BytesMessage message = session.createBytesMessage();
        message.setIntProperty(NUMBER, item.number);
        message.writeBytes(item.body());
        return message;
    }

    /** The acknowledgement is null if it is automatic, and may rightly be lost to a rival. */
    Item seen(Message message, String destination, Work acknowledgement) throws JMSException {
        Item item = identify(message);
        int count = message.getIntProperty("JMSXDeliveryCount");
        SELECTION_HOLDS.check(item.destination.equals(destination), item, destination);
        REPEATS_COUNT_HIGHER.check(!item.sightings.containsKey(count), item, count);
        REPEATS_COUNT_HIGHER.check(message.getJMSRedelivered() == (count > 1), item, count);
        item.sightings.put(count, new Sighting(acknowledgement));
        proveUnacknowledged(item, item.sightings.headMap(item.sightings.lastKey()));
        machine.census.trace(item.number + machine.now());
        if (item.sightings.size() > 1) {
            machine.census.count(Event.REDELIVERY);
        }
        return item;
    }

    /** An automatic {@code receive} acknowledges as it returns, so a death at that moment may take the message along. */
    void returnedToTheDying(Message message) throws JMSException {
        identify(message).returnedToTheDying = true;
    }

    void seenDead(Message message) throws JMSException {
        Item item = identify(message);
        ONLY_FAILURES_CONDEMN.check(!item.deadLettered && !item.sightings.isEmpty(), item);
        item.deadLettered = true;
        proveUnacknowledged(item, item.sightings);
    }

    /** Accounts for every message, once all destinations have been drained. */
    void audit() {
        List<Item> lasting = items.stream()
                .filter(item -> !item.deadLettered && (item.persistent || item.start == machine.starts()))
                .toList();
        for (Item item : lasting) {
            // It never came back, so the work that last acknowledged it was done, with all its sends.
            Work last =
                    item.sightings.isEmpty() ? null : item.sightings.lastEntry().getValue().acknowledgement;
            if (last != null) {
                CONFIRMED_IS_NEVER_LOST.check(!last.isUndone(), item);
                last.proveDone(machine.now(), item);
            }
        }
        for (Item item : lasting) {
            CONFIRMED_IS_NEVER_LOST.check(
                    !item.work.isDone() || !item.sightings.isEmpty() || item.returnedToTheDying, item);
        }
    }

    private Item identify(Message message) throws JMSException {
        Item item = items.get(message.getIntProperty(NUMBER));
        byte[] body = Objects.requireNonNullElse(message.getBody(byte[].class), new byte[0]);
        CONTENT_HOLDS.check(Arrays.equals(body, item.body()), item);
        String id = message.getJMSMessageID();
        IDS_ARE_UNIQUE.check(item.id == null ? ids.add(id) : item.id.equals(id), item, id);
        item.id = id;
        item.work.proveDone(machine.now(), item);
        return item;
    }

    private static void proveUnacknowledged(Item item, Map<Integer, Sighting> overtaken) {
        for (Sighting sighting : overtaken.values()) {
            if (sighting.acknowledgement != null) {
                sighting.acknowledgement.proveUndone(item);
            }
        }
    }
}
