package dev.detent.core.retention;

import static dev.detent.wire.Refusal.Code.INVALID_DESTINATION;
import static dev.detent.wire.admin.Attribute.MSGDLVSQ;
import static dev.detent.wire.admin.Attribute.RETAGE;
import static dev.detent.wire.admin.Attribute.RETSIZE;
import static dev.detent.wire.admin.Attribute.TOPICSTR;

import dev.detent.core.delivery.Dispatcher;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Profile;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.Retention;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.Refusal;
import dev.detent.wire.Source;
import dev.detent.wire.Start;
import dev.detent.wire.admin.SystemObject;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Keeps an {@link Archive} for each topic object that retains its publications. */
public final class Retentions {
    private final Ledger ledger;

    private final Dispatcher dispatcher;
    private final int store;
    private final Map<String, Archive> byObject = new HashMap<>();

    public Retentions(Ledger ledger, Dispatcher dispatcher, String store) {
        this.ledger = ledger;

        this.dispatcher = dispatcher;
        this.store = Start.tagOf(store);
        ledger.state()
                .catalog()
                .retentions()
                .forEach((object, queue) -> byObject.put(object, new Archive(ledger, dispatcher, queue)));
        // A salvaged store can have an object without its retention.
        ledger.state().directory().all(Subject.TOPIC).forEach((object, profile) -> set(object, profile.attributes()));
    }

    /** Starts, changes or ends a topic object's retention. It refuses to end one that is in use. */
    public void set(String object, Map<String, String> attributes) {
        Archive archive = byObject.get(object);
        boolean hasTopics = !TOPICSTR.in(attributes).isEmpty() || object.equals(SystemObject.BASE_TOPIC.objectName());
        if (!hasTopics || !Retention.isOnIn(attributes)) {
            if (archive != null) {
                archive.close();
                byObject.remove(object);
            }
            return;
        }
        Profile profile = Profile.of(
                Map.of(
                        MSGDLVSQ.name(), "FIFO",
                        RETAGE.name(), RETAGE.in(attributes),
                        RETSIZE.name(), RETSIZE.in(attributes)),
                ledger.wallTime());
        if (archive != null) {
            archive.redefine(profile);
        } else {
            MessageQueue queue = ledger.define(
                    new Change.Retained(ledger.state().nextQueue(), object, ledger.nextOrder() - 1, profile));
            byObject.put(object, new Archive(ledger, dispatcher, queue));
        }
    }

    /** Finds where a consumer would start, or refuses it. Nothing changes until the result is attached. */
    public ArchiveReader reader(Source source, Start start) {
        List<String> objects =
                ledger.state().directory().policyOf(source.address().name()).retainers();
        if (objects.isEmpty() || source.address().isTemporary()) {
            throw new Refusal(
                    INVALID_DESTINATION,
                    "Nothing is retained of the " + source.address() + ", so there is nothing to start from. Give it a"
                            + " topic object with " + RETAGE + " or " + RETSIZE);
        }
        if (start.kind() == Start.Kind.AFTER_POSITION && start.store() != store) {
            throw new Refusal(
                    INVALID_DESTINATION,
                    "The position " + start.positionText() + " is of another store, or of this one before a restore");
        }
        Archive archive = archiveFor(start, objects);
        return new ArchiveReader(ledger, archive, source, archive.positionBefore(start));
    }

    /** The nearest that existed at the start, or else the oldest: a younger one would hide what that has. */
    private Archive archiveFor(Start start, List<String> objects) {
        List<Archive> archives = objects.stream()
                .map(object -> Objects.requireNonNull(byObject.get(object)))
                .toList();
        return archives.stream()
                .filter(archive -> archive.existedAt(start))
                .findFirst()
                .orElseGet(() -> Collections.min(archives, Comparator.comparingLong(Archive::since)));
    }
}
