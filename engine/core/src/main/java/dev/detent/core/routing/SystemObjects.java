package dev.detent.core.routing;

import dev.detent.core.journal.Change;
import dev.detent.core.journal.Profile;
import dev.detent.core.state.Directory;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.State;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.admin.SystemObject;
import java.util.Map;

/** Gives a store the objects that every engine has. */
public final class SystemObjects {
    /** The system objects, and the engine's own attributes. They count towards no limit. */
    static final int OBJECTS = SystemObject.values().length + 1;

    private SystemObjects() {}

    public static void addWhatIsMissing(Ledger ledger) {
        add(ledger, Subject.ENGINE, Directory.ENGINE, Map.of());
        for (SystemObject object : SystemObject.values()) {
            add(ledger, object.subject(), object.objectName(), object.attributes());
        }
    }

    private static void add(Ledger ledger, Subject subject, String name, Map<String, String> attributes) {
        State state = ledger.state();
        Profile profile = Profile.of(attributes, ledger.wallTime());
        if (subject != Subject.QUEUE) {
            if (state.directory().find(subject, name) == null) {
                ledger.record(new Change.ObjectSet(subject, name, profile), true);
            }
        } else if (state.catalog().queueAt(Address.queue(name)) == null) {
            ledger.define(new Change.QueueDefined(state.nextQueue(), Address.queue(name), profile));
        }
    }
}
