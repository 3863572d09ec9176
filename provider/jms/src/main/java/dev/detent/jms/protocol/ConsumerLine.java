package dev.detent.jms.protocol;

import java.util.ArrayDeque;

/** Consumers that wait for some attention, each at most once. Unlike a hash set, it costs no more among thousands. */
final class ConsumerLine {
    /** One consumer's ticket for one line. */
    static final class Ticket {
        private final ClientConsumer consumer;
        private boolean waiting;

        Ticket(ClientConsumer consumer) {
            this.consumer = consumer;
        }
    }

    private final ArrayDeque<Ticket> tickets = new ArrayDeque<>();

    void add(Ticket ticket) {
        if (!ticket.waiting) {
            ticket.waiting = true;
            tickets.add(ticket);
        }
    }

    /** Returns whether it was in the line. That is quickest to see near the front. */
    boolean remove(Ticket ticket) {
        boolean wasWaiting = ticket.waiting;
        ticket.waiting = false;
        return wasWaiting && tickets.remove(ticket);
    }

    ClientConsumer first() {
        return tickets.element().consumer;
    }

    int size() {
        return tickets.size();
    }

    boolean isEmpty() {
        return tickets.isEmpty();
    }
}
