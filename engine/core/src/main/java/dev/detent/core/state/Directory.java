package dev.detent.core.state;

import static dev.detent.wire.admin.Attribute.CAPEXPRY;
import static dev.detent.wire.admin.Attribute.DEADQ;
import static dev.detent.wire.admin.Attribute.DURSUB;
import static dev.detent.wire.admin.Attribute.MAXMSGL;
import static dev.detent.wire.admin.Attribute.PUB;
import static dev.detent.wire.admin.Attribute.PUBSCOPE;
import static dev.detent.wire.admin.Attribute.SUB;
import static dev.detent.wire.admin.Attribute.SUBSCOPE;
import static dev.detent.wire.admin.Attribute.TOPICSTR;

import dev.detent.core.journal.Change;
import dev.detent.core.journal.Profile;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.Schema;
import dev.detent.wire.admin.SystemObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The objects that hold no messages: aliases, models, remote queues, topics, processes, channels, and the engine's own attributes. */
public final class Directory {
    /** The name under which the engine's attributes are kept. Its own name is a setting, and can change. */
    public static final String ENGINE = "";

    private static final List<Attribute> INHERITED = List.of(PUB, SUB, DURSUB, CAPEXPRY, PUBSCOPE, SUBSCOPE);
    private static final int REMEMBERED_TOPICS = 4096;

    private final Map<Subject, Map<String, Profile>> objects = new EnumMap<>(Subject.class);
    private final Map<String, String> objectsByTopic = new HashMap<>();
    private final Map<String, TopicPolicy> topicPolicies = new HashMap<>();
    private int size;
    private long topicRevision;
    private long maxLength = QueuePolicy.NO_LIMIT;

    void set(Change.ObjectSet change) {
        Map<String, Profile> named = objects.computeIfAbsent(change.subject(), subject -> new LinkedHashMap<>());
        Profile profile = change.profile();
        Profile old = profile == null ? named.remove(change.name()) : named.put(change.name(), profile);
        size += (profile == null ? 0 : 1) - (old == null ? 0 : 1);
        if (change.subject() == Subject.TOPIC) {
            topicRevision++;
            topicPolicies.clear();
            if (old != null) {
                objectsByTopic.remove(old.get(TOPICSTR));
            }
            if (profile != null && !profile.get(TOPICSTR).isEmpty()) {
                objectsByTopic.put(profile.get(TOPICSTR), change.name());
            }
        } else if (change.subject() == Subject.ENGINE) {
            maxLength = MAXMSGL.numberIn(engine().attributes(), QueuePolicy.NO_LIMIT);
        }
    }

    public @Nullable Profile find(Subject subject, String name) {
        return all(subject).get(name);
    }

    public Profile get(SystemObject object) {
        return Objects.requireNonNull(find(object.subject(), object.objectName()));
    }

    public Profile engine() {
        return Objects.requireNonNull(find(Subject.ENGINE, ENGINE));
    }

    /** By name, and not to be changed. */
    public Map<String, Profile> all(Subject subject) {
        return objects.getOrDefault(subject, Collections.emptyMap());
    }

    /** It rises with each change to a topic object. */
    public long topicRevision() {
        return topicRevision;
    }

    public int size() {
        return size;
    }

    /** The engine's {@code MAXMSGL}. */
    public long maxLength() {
        return maxLength;
    }

    /** The name of the topic object for each topic string that has one. Not to be changed. */
    public Map<String, String> objectsByTopic() {
        return objectsByTopic;
    }

    public TopicPolicy policyOf(String topic) {
        if (topicPolicies.size() >= REMEMBERED_TOPICS) {
            topicPolicies.clear();
        }
        return topicPolicies.computeIfAbsent(objectsByTopic.isEmpty() ? "" : topic, this::inherit);
    }

    void describe(Consumer<Change> records) {
        objects.forEach((subject, named) ->
                named.forEach((name, profile) -> records.accept(new Change.ObjectSet(subject, name, profile))));
    }

    private TopicPolicy inherit(String topic) {
        Map<String, String> found = new HashMap<>();
        List<String> retainers = new ArrayList<>();
        for (String object : objectsAbove(topic)) {
            Profile profile = Objects.requireNonNull(find(Subject.TOPIC, object));
            for (Attribute attribute : INHERITED) {
                if (!profile.get(attribute).equals(Schema.AS_PARENT)) {
                    found.putIfAbsent(attribute.name(), profile.get(attribute));
                }
            }
            if (Retention.isOnIn(profile.attributes())) {
                retainers.add(object);
            }
        }
        SystemObject.BASE_TOPIC.attributes().forEach(found::putIfAbsent);
        return TopicPolicy.of(found, retainers);
    }

    /** Nearest first, from the topic's own. An object for {@code dev/} is above {@code dev/orders}, as people expect. */
    public Set<String> objectsAbove(String topic) {
        List<String> strings = new ArrayList<>(List.of(topic));
        for (int slash = topic.lastIndexOf('/'); slash >= 0; slash = topic.lastIndexOf('/', slash - 1)) {
            strings.add(topic.substring(0, slash + 1));
            strings.add(topic.substring(0, slash));
        }
        Set<String> found = new LinkedHashSet<>();
        strings.stream().map(objectsByTopic::get).filter(Objects::nonNull).forEach(found::add);
        found.add(SystemObject.BASE_TOPIC.objectName());
        return found;
    }

    /** The name of the engine's dead-letter queue. */
    public String deadLetterQueue() {
        return deadLetterQueueIn(engine().attributes());
    }

    public static String deadLetterQueueIn(Map<String, String> engine) {
        String name = DEADQ.in(engine);
        return name.isEmpty() ? SystemObject.DEAD_LETTER_QUEUE.objectName() : name;
    }
}
