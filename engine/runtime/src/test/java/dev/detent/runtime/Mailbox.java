package dev.detent.runtime;

import dev.detent.wire.Address;
import java.util.LinkedHashMap;
import java.util.Map;

/** The model of a queue or a subscription. */
final class Mailbox {
    /** What is known of one message here. */
    static final class Copy {
        final Mailbox mailbox;
        final Model.Sent sent;

        /** The consumer that has it, prefetched or seen. */
        Feed holder;

        /** The delivery count with which an application last saw it. */
        int seenCount;

        /** The work that acknowledged it since its last delivery. */
        Work acknowledgement;

        /** How often an application has rolled it back. */
        int failures;

        private Copy(Mailbox mailbox, Model.Sent sent) {
            this.mailbox = mailbox;
            this.sent = sent;
        }

        boolean mayBackOff() {
            return failures > 1;
        }

        @Override
        public String toString() {
            return sent.letter() + " in " + mailbox;
        }
    }

    final Address address;
    final String subscription;

    /** Whether a subscription takes the even letters alone. */
    final boolean evenOnly;

    /** Whether several consumers compete, so that one can give back what another has overtaken. */
    final boolean shared;

    final Map<Integer, Copy> copies = new LinkedHashMap<>();

    private Mailbox(Address address, String subscription, boolean evenOnly, boolean shared) {
        this.address = address;
        this.subscription = subscription;
        this.evenOnly = evenOnly;
        this.shared = shared;
    }

    static Mailbox queue(String name, boolean shared) {
        return new Mailbox(Address.queue(name), null, false, shared);
    }

    /** Without a name it is not durable. */
    static Mailbox subscription(Address topic, String name, boolean evenOnly) {
        return new Mailbox(topic, name, evenOnly, false);
    }

    boolean outlivesConnections() {
        return !address.isTopic() || subscription != null;
    }

    boolean takes(Letter letter) {
        return letter.to().equals(address) && (!evenOnly || letter.isEven());
    }

    Copy copyOf(Model.Sent sent) {
        return copies.computeIfAbsent(sent.letter().number(), number -> new Copy(this, sent));
    }

    @Override
    public String toString() {
        return subscription == null ? address.toString() : "subscription " + subscription;
    }
}
