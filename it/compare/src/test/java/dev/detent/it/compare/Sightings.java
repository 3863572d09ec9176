package dev.detent.it.compare;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Messages that came together. They are noted with just as much of their order as the specification fixes. */
final class Sightings {
    private record Sighting(String rank, String words, Message message) {}

    private final List<Sighting> all = new ArrayList<>();

    /** A repeat must be flagged and counted. Anything else may be, and the count need not be exact. */
    void addReceived(Message message, boolean isRepeat) throws JMSException {
        String flags = (message.getJMSRedelivered() ? " redelivered" : "")
                + (message.getIntProperty("JMSXDeliveryCount") > 1 ? " counted" : "");
        add(message, isRepeat, isRepeat ? flags : "");
    }

    void addBrowsed(Message message, boolean wasDelivered) throws JMSException {
        add(message, wasDelivered, "");
    }

    void noteIn(Transcript transcript) throws JMSException {
        all.sort(Comparator.comparing(Sighting::rank)); // Stable, so each lane keeps its order.
        transcript.note("saw " + all.stream().map(Sighting::words).toList());
        for (Sighting sighting : all) {
            new Reading(sighting.message(), transcript).noteAll();
        }
    }

    private void add(Message message, boolean unordered, String remark) throws JMSException {
        String number = "#" + message.getIntProperty(Letters.NUMBER);
        all.add(new Sighting(unordered ? number : message.getStringProperty(Letters.LANE), number + remark, message));
    }
}
