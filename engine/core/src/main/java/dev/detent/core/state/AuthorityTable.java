package dev.detent.core.state;

import dev.detent.core.journal.Change.Authority;
import dev.detent.wire.admin.Entity;
import dev.detent.wire.admin.ObjectType;
import dev.detent.wire.admin.Right;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The authority records. Of an entity's profiles that match a name, only the most specific counts. */
public final class AuthorityTable {
    /** The profile under which rights on the engine are kept, as in MQ's dumps. */
    public static final String SELF = "self";

    /** MQ's profile for the right to create any object of a type. */
    public static final String CLASS = "@class";

    /** One entity's records of one type. */
    private static final class Shelf {
        final Map<String, Authority> byProfile = new LinkedHashMap<>();

        /** Those that can match other names than their own. */
        final NavigableMap<NamePattern, Authority> wide = new TreeMap<>(NamePattern.MOST_SPECIFIC_FIRST);
    }

    private static final Shelf EMPTY = new Shelf();

    private final Map<Entity, Map<ObjectType, Shelf>> shelves = new HashMap<>();
    private int size;

    void apply(Authority record) {
        Entity entity = record.entity().canonical();
        Map<ObjectType, Shelf> own = shelves.computeIfAbsent(entity, any -> new EnumMap<>(ObjectType.class));
        Shelf shelf = own.computeIfAbsent(record.type(), any -> new Shelf());
        NamePattern pattern = new NamePattern(record.profile());
        size -= shelf.byProfile.remove(record.profile()) == null ? 0 : 1;
        shelf.wide.remove(pattern);
        if (record.rights() != null) {
            size++;
            shelf.byProfile.put(record.profile(), record);
            if (pattern.isGeneric() || record.type() == ObjectType.TOPICSTR) {
                shelf.wide.put(pattern, record);
            }
        }
        own.values().removeIf(each -> each.byProfile.isEmpty());
        if (own.isEmpty()) {
            shelves.remove(entity);
        }
    }

    /** The entity, here and below, must be canonical. */
    public @Nullable Authority find(Entity entity, ObjectType type, String profile) {
        return shelfOf(entity, type).byProfile.get(profile);
    }

    public Set<Right> rightsOn(Entity entity, ObjectType type, String name) {
        Shelf shelf = shelfOf(entity, type);
        Authority exact = shelf.byProfile.get(name);
        if (exact != null) {
            return exact.granted();
        }
        for (Map.Entry<NamePattern, Authority> generic : shelf.wide.entrySet()) {
            if (generic.getKey().matches(name)) {
                return generic.getValue().granted();
            }
        }
        return Set.of();
    }

    /**
     * What the records of topic strings grant.
     *
     * @param path a topic and a slash, or empty for the root
     * @param andBelow whether to leave out what a more specific record may withhold from a topic below it
     */
    public Set<Right> rightsOnTopic(Entity entity, String path, boolean andBelow) {
        Set<Right> rights = EnumSet.allOf(Right.class);
        for (Map.Entry<NamePattern, Authority> record :
                shelfOf(entity, ObjectType.TOPICSTR).wide.entrySet()) {
            boolean decides = record.getKey().covers(path);
            if (decides || (andBelow && record.getKey().mayMatchBelow(path))) {
                rights.retainAll(record.getValue().granted());
            }
            if (decides) {
                return rights;
            }
        }
        return Set.of();
    }

    public Stream<Authority> recordsOf(Entity entity) {
        return shelves.getOrDefault(entity, Map.of()).values().stream()
                .flatMap(shelf -> shelf.byProfile.values().stream());
    }

    public Stream<Authority> all() {
        return shelves.keySet().stream().flatMap(this::recordsOf);
    }

    public int size() {
        return size;
    }

    /** How many of its records a look-up may have to try one by one. */
    public int wideCount(Entity entity, ObjectType type) {
        return shelfOf(entity, type).wide.size();
    }

    private Shelf shelfOf(Entity entity, ObjectType type) {
        return shelves.getOrDefault(entity, Map.of()).getOrDefault(type, EMPTY);
    }
}
