package dev.detent.it.kill;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** What applications sent, saw and were told, across all of an engine's lives; and whether that keeps the promises. */
final class Ledger {
    /** How far a unit of work got, as its application knows it. */
    enum Outcome {
        /** Rolled back, or never asked to complete. */
        UNDONE,
        /** The call was made but did not return. */
        IN_DOUBT,
        CONFIRMED
    }

    /** Sends, or receipts, that take effect together. */
    static final class Unit {
        private final List<Integer> messages = new ArrayList<>();

        /** For receipts: how often each message had been seen, this time included. */
        private final List<Integer> sightings = new ArrayList<>();

        private volatile Outcome outcome = Outcome.UNDONE;

        void becomes(Outcome outcome) {
            this.outcome = outcome;
        }
    }

    private static final class History {
        int sightings;
        int deliveryCount;
    }

    private final Map<Integer, History> histories = new HashMap<>();
    private final List<Unit> sends = new ArrayList<>();
    private final List<Unit> receipts = new ArrayList<>();
    private final List<String> violations = new ArrayList<>();
    private long bytesSent;
    private int sightings;

    synchronized Unit beginSends() {
        Unit unit = new Unit();
        sends.add(unit);
        return unit;
    }

    synchronized Unit beginReceipts() {
        Unit unit = new Unit();
        receipts.add(unit);
        return unit;
    }

    synchronized Message nextMessage(Unit unit, Session session) throws JMSException {
        int number = histories.size();
        BytesMessage message = session.createBytesMessage();
        byte[] body = bodyOf(number);
        message.writeBytes(body);
        message.setIntProperty("number", number);
        histories.put(number, new History());
        unit.messages.add(number);
        bytesSent += body.length;
        return message;
    }

    synchronized void saw(Message message, Unit unit) throws JMSException {
        int number = message.getIntProperty("number");
        int deliveryCount = message.getIntProperty("JMSXDeliveryCount");
        History history = histories.get(number);
        if (!Arrays.equals(message.getBody(byte[].class), bodyOf(number))) {
            violations.add("message " + number + " is damaged");
        }
        if (history.sightings > 0 && (!message.getJMSRedelivered() || deliveryCount <= history.deliveryCount)) {
            violations.add("message " + number + " repeated with JMSRedelivered " + message.getJMSRedelivered()
                    + " and the count " + deliveryCount + " after " + history.deliveryCount);
        }
        history.deliveryCount = deliveryCount;
        history.sightings++;
        sightings++;
        unit.messages.add(number);
        unit.sightings.add(history.sightings);
    }

    /** Grows only while messages flow from end to end. */
    synchronized int progress() {
        return sightings;
    }

    synchronized long bytesSent() {
        return bytesSent;
    }

    synchronized long repeats() {
        return histories.values().stream()
                .filter(history -> history.sightings > 1)
                .count();
    }

    /** To be called once the queues are empty. */
    synchronized void verify() {
        for (Unit unit : sends) {
            long arrived = unit.messages.stream()
                    .filter(number -> histories.get(number).sightings > 0)
                    .count();
            check("send", unit, arrived);
        }
        for (Unit unit : receipts) {
            int stayedAway = 0;
            for (int i = 0; i < unit.messages.size(); i++) {
                if (histories.get(unit.messages.get(i)).sightings == unit.sightings.get(i)) {
                    stayedAway++;
                }
            }
            check("acknowledgement", unit, stayedAway);
        }
        assertThat(violations).isEmpty();
    }

    private void check(String what, Unit unit, long effective) {
        boolean none = effective == 0;
        boolean whole = effective == unit.messages.size();
        boolean kept = switch (unit.outcome) {
            case UNDONE -> none;
            case IN_DOUBT -> none || whole;
            case CONFIRMED -> whole;
        };
        if (!kept) {
            violations.add("the " + unit.outcome + " " + what + " of " + unit.messages + " held for " + effective);
        }
    }

    private static byte[] bodyOf(int number) {
        Random random = new Random(number);
        byte[] body = new byte[1 + random.nextInt(3000)];
        random.nextBytes(body);
        return body;
    }
}
