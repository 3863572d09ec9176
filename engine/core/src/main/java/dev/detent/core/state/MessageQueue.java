package dev.detent.core.state;

import dev.detent.core.index.Backlog;
import dev.detent.core.index.Footprint;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Change.Definition;
import dev.detent.core.journal.Profile;
import dev.detent.core.statistics.Usage;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A queue, or the messages waiting for one subscription. */
public final class MessageQueue {
    private static final long UNKNOWN = -1;
    private static final QueueWatcher[] UNWATCHED = {};

    private final Backlog backlog;
    private final QueueCounters counters = new QueueCounters();
    private final Usage usage = new Usage();
    private final long id;
    private final @Nullable Retention retention;
    private @Nullable Feeder feeder;
    private Definition definition;
    private QueuePolicy policy;
    /** Replaced, never changed, since a watcher may remove itself while it is being told something. */
    private QueueWatcher[] watchers = UNWATCHED;

    private int uncommitted;
    private int producers;
    private long visibleAfter;
    private boolean deleted;

    MessageQueue(Definition definition, Footprint footprint) {
        this.backlog = new Backlog(footprint);
        this.id = definition.queue();
        this.retention = definition instanceof Change.Retained ? new Retention() : null;
        this.definition = definition;
        this.policy = QueuePolicy.of(definition.profile().attributes());
    }

    void redefine(Definition definition) {
        this.definition = definition;
        this.policy = QueuePolicy.of(definition.profile().attributes());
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

    public Profile profile() {
        return definition.profile();
    }

    /** Empty for a subscription of one consumer's own. */
    public String name() {
        if (definition instanceof Change.Subscribed terms) {
            return Objects.requireNonNullElse(terms.source().subscription(), "");
        }
        return definition instanceof Change.QueueDefined defined
                ? defined.address().name()
                : ((Change.Retained) definition).topicObject();
    }

    public boolean isSubscription() {
        return definition instanceof Change.Subscribed;
    }

    /** Null unless it holds what a topic object retains. */
    public @Nullable Retention retention() {
        return retention;
    }

    public @Nullable Feeder feeder() {
        return feeder;
    }

    public void setFeeder(Feeder feeder) {
        this.feeder = feeder;
    }

    /** Not to be changed. */
    public QueueWatcher[] watchers() {
        return watchers;
    }

    public <W extends QueueWatcher> W addWatcher(W watcher) {
        watchers = Stream.concat(Stream.of(watchers), Stream.of(watcher)).toArray(QueueWatcher[]::new);
        return watcher;
    }

    public void removeWatcher(QueueWatcher watcher) {
        watchers = Stream.of(watchers).filter(other -> other != watcher).toArray(QueueWatcher[]::new);
    }

    /** The open connections that have sent to it. */
    public int producers() {
        return producers;
    }

    public void addProducers(int change) {
        producers += change;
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

    public Usage usage() {
        return usage;
    }

    public QueueCounters counters() {
        return counters;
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
