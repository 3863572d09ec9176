package dev.detent.it.history;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;

/** What applications sent, saw and were told, across all of an engine's lives; and whether that keeps the promises. */
public final class Ledger {
    private static final int MAX_SHOWN = 20;

    /** How far a unit of work got, as its application knows it. */
    public enum Outcome {
        /** Rolled back, or never asked to complete. */
        UNDONE,
        /** The call was made but did not return. */
        IN_DOUBT,
        CONFIRMED
    }

    private record Receipt(int message, int deliveryCount) {}

    /** Sends and receipts that take effect together. */
    public static final class Unit {
        private final String thread = Thread.currentThread().getName();
        private final List<Integer> sends = new ArrayList<>();
        private final List<Receipt> receipts = new ArrayList<>();

        /** The latest term that had confirmed anything when this began. */
        private final int term;

        private volatile Outcome outcome = Outcome.UNDONE;

        private Unit(int term) {
            this.term = term;
        }

        public void becomes(Outcome outcome) {
            this.outcome = outcome;
        }

        @Override
        public String toString() {
            return outcome + " on " + thread + ", sending " + sends + " and receiving " + receipts;
        }
    }

    /** By message: the delivery counts with which it was seen. */
    private final List<TreeSet<Integer>> deliveries = new ArrayList<>();

    private final List<Unit> units = new ArrayList<>();
    private final List<String> violations = new ArrayList<>();
    private final boolean overtaking;
    private long bytesSent;
    private int sightings;
    private int latestTerm;

    public Ledger() {
        this(false);
    }

    private Ledger(boolean overtaking) {
        this.overtaking = overtaking;
    }

    /** A consumer that has been cut off can still see what it had fetched, after another has seen the repeat. */
    public static Ledger whereLinksAreCut() {
        return new Ledger(true);
    }

    public synchronized Unit begin() {
        Unit unit = new Unit(latestTerm);
        units.add(unit);
        return unit;
    }

    public Message nextMessage(Unit unit, Session session) throws JMSException {
        BytesMessage message = session.createBytesMessage();
        int number = nextNumber(unit);
        message.writeBytes(bodyOf(number));
        message.setIntProperty("number", number);
        return message;
    }

    synchronized int nextNumber(Unit unit) {
        int number = deliveries.size();
        deliveries.add(new TreeSet<>());
        unit.sends.add(number);
        bytesSent += bodyOf(number).length;
        return number;
    }

    public void saw(Message message, Unit unit) throws JMSException {
        saw(
                message.getIntProperty("number"),
                message.getBody(byte[].class),
                message.getIntProperty("JMSXDeliveryCount"),
                message.getJMSRedelivered(),
                unit);
    }

    synchronized void saw(int number, byte[] body, int deliveryCount, boolean redelivered, Unit unit) {
        TreeSet<Integer> before = deliveries.get(number);
        if (!Arrays.equals(body, bodyOf(number))) {
            violations.add("damaged: message " + number);
        }
        boolean flagged = redelivered && (before.isEmpty() || deliveryCount > before.last());
        boolean overtaken = overtaking && !before.contains(deliveryCount) && redelivered == (deliveryCount > 1);
        if (!before.isEmpty() && !flagged && !overtaken) {
            violations.add("unflagged repeat: message " + number + " came with JMSRedelivered " + redelivered
                    + " and the count " + deliveryCount + " after " + before);
        }
        before.add(deliveryCount);
        sightings++;
        unit.receipts.add(new Receipt(number, deliveryCount));
    }

    /** For a caller that knows which owner answered it. Each owner's term has a higher number than the one before. */
    public synchronized void confirmedIn(int term, Unit unit) {
        unit.becomes(Outcome.CONFIRMED);
        if (term < unit.term) {
            violations.add("deposed owner: term " + term + " confirmed work begun in term " + unit.term + ": " + unit);
        }
        latestTerm = Math.max(latestTerm, term);
    }

    /** Grows only while messages flow from end to end. */
    public synchronized int progress() {
        return sightings;
    }

    public synchronized long bytesSent() {
        return bytesSent;
    }

    public synchronized long repeats() {
        return deliveries.stream().filter(counts -> counts.size() > 1).count();
    }

    /** To be called once the queues are empty. */
    public synchronized void verify() {
        List<String> all = violations();
        assertThat(all.stream().limit(MAX_SHOWN))
                .as("the first of %d violations", all.size())
                .isEmpty();
    }

    synchronized List<String> violations() {
        List<String> all = new ArrayList<>(violations);
        for (Unit unit : units) {
            long arrived = unit.sends.stream()
                    .filter(number -> !deliveries.get(number).isEmpty())
                    .count();
            long stayedAway = unit.receipts.stream()
                    .filter(receipt -> deliveries.get(receipt.message).last() == receipt.deliveryCount)
                    .count();
            String fault = faultOf(unit, arrived, stayedAway);
            if (fault != null) {
                all.add(fault + ": " + unit + ": " + arrived + " arrived, and " + stayedAway + " stayed away");
            }
        }
        return all;
    }

    private static String faultOf(Unit unit, long arrived, long stayedAway) {
        long effective = arrived + stayedAway;
        if (effective > 0 && effective < unit.sends.size() + unit.receipts.size()) {
            return "torn";
        }
        return switch (unit.outcome) {
            case IN_DOUBT -> null;
            case UNDONE -> stayedAway > 0 ? "lost" : arrived > 0 ? "never committed" : null;
            case CONFIRMED ->
                arrived < unit.sends.size() ? "lost" : stayedAway < unit.receipts.size() ? "revived" : null;
        };
    }

    static byte[] bodyOf(int number) {
        Random random = new Random(number);
        byte[] body = new byte[1 + random.nextInt(3000)];
        random.nextBytes(body);
        return body;
    }
}
