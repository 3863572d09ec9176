package dev.detent.simulation.protocol;

import dev.detent.simulation.Work;

/** What is known of one message in one mailbox. */
final class Copy {
    final Mailbox mailbox;
    final Sent sent;

    /** The consumer that has it, prefetched or seen. */
    Feed holder;

    /** The {@link Model#tick} at which an application that had seen it last let go of it. */
    long releasedAt;

    /** The delivery count with which an application last saw it. */
    int seenCount;

    /** The work that acknowledged it since its last delivery. */
    Work acknowledgement;

    /** The engine's count of its failures lies between these two. */
    int leastFailures;

    int mostFailures;

    /** Whether the engine has called a receipt stale that nobody else can have overtaken. */
    boolean gone;

    boolean deadLettered;

    Copy(Mailbox mailbox, Sent sent) {
        this.mailbox = mailbox;
        this.sent = sent;
    }

    /** Null if it is in none. */
    String group() {
        return mailbox.strict ? "the whole queue" : sent.letter().group();
    }

    boolean mayBackOff() {
        return mostFailures > 1;
    }

    boolean mayBeCondemned() {
        return mostFailures >= mailbox.failureLimit;
    }

    /** The engine has shown that it still has it. */
    void proveUnacknowledged() {
        if (acknowledgement != null) {
            acknowledgement.proveUndone(this);
            acknowledgement = null;
        }
    }

    @Override
    public String toString() {
        return sent + " in " + mailbox;
    }
}
