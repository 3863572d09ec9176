package dev.detent.wire.admin;

import dev.detent.wire.AdminCommand.Subject;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The objects that every engine has. They can be altered, but not deleted. */
@SuppressWarnings("ImmutableEnumChecker") // The maps are immutable.
public enum SystemObject {
    DEFAULT_LOCAL_QUEUE(Subject.QUEUE, "SYSTEM.DEFAULT.LOCAL.QUEUE", Map.of()),
    DEFAULT_ALIAS_QUEUE(Subject.ALIAS, "SYSTEM.DEFAULT.ALIAS.QUEUE", Map.of()),
    /** Also the model of temporary queues, unless the client names another. */
    DEFAULT_MODEL_QUEUE(Subject.MODEL, "SYSTEM.DEFAULT.MODEL.QUEUE", Map.of()),
    DEFAULT_TOPIC(Subject.TOPIC, "SYSTEM.DEFAULT.TOPIC", Map.of("CAPEXPRY", "ASPARENT")),
    DEFAULT_PROCESS(Subject.PROCESS, "SYSTEM.DEFAULT.PROCESS", Map.of()),
    DEFAULT_REMOTE_QUEUE(Subject.REMOTE, "SYSTEM.DEFAULT.REMOTE.QUEUE", Map.of()),
    DEFAULT_SENDER(Subject.CHANNEL, "SYSTEM.DEF.SENDER", Map.of("CHLTYPE", "SDR")),
    DEFAULT_RECEIVER(Subject.CHANNEL, "SYSTEM.DEF.RECEIVER", Map.of("CHLTYPE", "RCVR")),
    BASE_TOPIC(Subject.TOPIC, "SYSTEM.BASE.TOPIC", Map.of("PUB", "ENABLED", "SUB", "ENABLED", "DURSUB", "YES")),
    DURABLE_MODEL_QUEUE(Subject.MODEL, "SYSTEM.DURABLE.MODEL.QUEUE", Map.of()),
    NON_DURABLE_MODEL_QUEUE(Subject.MODEL, "SYSTEM.NDURABLE.MODEL.QUEUE", Map.of()),
    DEAD_LETTER_QUEUE(Subject.QUEUE, "SYSTEM.DEAD.LETTER.QUEUE", Map.of()),
    COMMAND_QUEUE(Subject.QUEUE, "SYSTEM.ADMIN.COMMAND.QUEUE", Map.of("MAXDEPTH", "3000", "MAXMSGL", "65536")),
    EVENT_QUEUE(Subject.QUEUE, "SYSTEM.ADMIN.PERFM.EVENT", Map.of("MAXDEPTH", "3000")),
    INITIATION_QUEUE(Subject.QUEUE, "SYSTEM.DEFAULT.INITIATION.QUEUE", Map.of("MAXDEPTH", "5000"));

    private final Subject subject;
    private final String objectName;
    private final Map<String, String> attributes;

    SystemObject(Subject subject, String objectName, Map<String, String> attributes) {
        this.subject = subject;
        this.objectName = objectName;
        this.attributes = attributes;
    }

    public static @Nullable SystemObject find(Subject subject, String name) {
        return Arrays.stream(values())
                .filter(object -> object.subject == subject && object.objectName.equals(name))
                .findFirst()
                .orElse(null);
    }

    /** The object from which a definition takes the attributes that it leaves out. */
    public static SystemObject defaultsFor(Subject subject, Map<String, String> given) {
        return switch (subject) {
            case REMOTE -> DEFAULT_REMOTE_QUEUE;
            case CHANNEL -> Attribute.CHLTYPE.in(given).equals(Schema.SENDER) ? DEFAULT_SENDER : DEFAULT_RECEIVER;
            case QUEUE -> DEFAULT_LOCAL_QUEUE;
            case ALIAS -> DEFAULT_ALIAS_QUEUE;
            case MODEL -> DEFAULT_MODEL_QUEUE;
            case TOPIC -> DEFAULT_TOPIC;
            case PROCESS -> DEFAULT_PROCESS;
            default -> throw new IllegalArgumentException(subject + " has no default object");
        };
    }

    public Subject subject() {
        return subject;
    }

    public String objectName() {
        return objectName;
    }

    /** Where it differs, in a new engine, from each attribute's usual value. */
    public Map<String, String> attributes() {
        return attributes;
    }
}
