package dev.detent.core.state;

import dev.detent.core.index.Backlog;
import dev.detent.core.index.Footprint;
import dev.detent.core.journal.Change.Definition;

/** A queue, or the messages waiting for one subscription. */
public final class MessageQueue {
    private static final long UNKNOWN = -1;

    private final Backlog backlog;
    private final Tally tally = new Tally();
    private final long id;
    private Definition definition;
    private QueuePolicy policy;
    private int uncommitted;
    private long visibleAfter;
    private boolean deleted;

    MessageQueue(Definition definition, Footprint footprint) {
        this.backlog = new Backlog(footprint);
        this.id = definition.queue();
        this.definition = definition;
        this.policy = QueuePolicy.of(definition);
    }

    void redefine(Definition definition) {
        this.definition = definition;
        this.policy = QueuePolicy.of(definition);
    }

    void markDeleted() {
        deleted = true;
    }

    public long id() {
        return id;
    }

    public Definition definition() {
        return definition;
    }

    public boolean isDurable() {
        return definition.isDurable();
    }

    public boolean isDeleted() {
        return deleted;
    }

    public Backlog backlog() {
        return backlog;
    }

    public Tally tally() {
        return tally;
    }

    public QueuePolicy policy() {
        return policy;
    }

    /** The messages on their way here in open transactions. */
    public int uncommitted() {
        return uncommitted;
    }

    public void addUncommitted(int change) {
        uncommitted += change;
    }

    /** Keeps the queue's messages from view until all that the present command writes is durable. */
    public void hideUntilDurable() {
        visibleAfter = UNKNOWN;
    }

    /** The log position that must be durable before a message from here may be seen. Ask between commands. */
    public long visibleAfter(long journalEnd) {
        if (visibleAfter == UNKNOWN) {
            visibleAfter = journalEnd;
        }
        return visibleAfter;
    }
}
