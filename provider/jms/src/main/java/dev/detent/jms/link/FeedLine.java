package dev.detent.jms.link;

import java.util.ArrayDeque;

/** Feeds that wait for some attention, each at most once. Unlike a hash set, it costs no more among thousands. */
final class FeedLine {
    /** One feed's ticket for one line. */
    static final class Ticket {
        private final Feed feed;
        private boolean waiting;

        Ticket(Feed feed) {
            this.feed = feed;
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

    Feed first() {
        return tickets.element().feed;
    }

    int size() {
        return tickets.size();
    }

    boolean isEmpty() {
        return tickets.isEmpty();
    }
}
