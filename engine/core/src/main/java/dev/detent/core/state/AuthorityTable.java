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
    private static final class Profiles {
        final Map<String, Authority> byProfile = new LinkedHashMap<>();

        /** Those that can match other names than their own. */
        final NavigableMap<NamePattern, Authority> wide = new TreeMap<>(NamePattern.MOST_SPECIFIC_FIRST);
    }

    private static final Profiles EMPTY = new Profiles();

    private final Map<Entity, Map<ObjectType, Profiles>> byEntity = new HashMap<>();
    private int size;

    void apply(Authority record) {
        Entity entity = record.entity().canonical();
        Map<ObjectType, Profiles> own = byEntity.computeIfAbsent(entity, any -> new EnumMap<>(ObjectType.class));
        Profiles profiles = own.computeIfAbsent(record.type(), any -> new Profiles());
        NamePattern pattern = new NamePattern(record.profile());
        size -= profiles.byProfile.remove(record.profile()) == null ? 0 : 1;
        profiles.wide.remove(pattern);
        if (record.rights() != null) {
            size++;
            profiles.byProfile.put(record.profile(), record);
            if (pattern.isGeneric() || record.type() == ObjectType.TOPICSTR) {
                profiles.wide.put(pattern, record);
            }
        }
        own.values().removeIf(each -> each.byProfile.isEmpty());
        if (own.isEmpty()) {
            byEntity.remove(entity);
        }
    }

    /** The entity, here and below, must be canonical. */
    public @Nullable Authority find(Entity entity, ObjectType type, String profile) {
        return profilesOf(entity, type).byProfile.get(profile);
    }

    public Set<Right> rightsOn(Entity entity, ObjectType type, String name) {
        Profiles profiles = profilesOf(entity, type);
        Authority exact = profiles.byProfile.get(name);
        if (exact != null) {
            return exact.granted();
        }
        for (Map.Entry<NamePattern, Authority> generic : profiles.wide.entrySet()) {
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
                profilesOf(entity, ObjectType.TOPICSTR).wide.entrySet()) {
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
        return byEntity.getOrDefault(entity, Map.of()).values().stream()
                .flatMap(profiles -> profiles.byProfile.values().stream());
    }

    public Stream<Authority> all() {
        return byEntity.keySet().stream().flatMap(this::recordsOf);
    }

    public int size() {
        return size;
    }

    /** How many of its records a look-up may have to try one by one. */
    public int wideCount(Entity entity, ObjectType type) {
        return profilesOf(entity, type).wide.size();
    }

    private Profiles profilesOf(Entity entity, ObjectType type) {
        return byEntity.getOrDefault(entity, Map.of()).getOrDefault(type, EMPTY);
    }
}
