package dev.detent.wire;

import dev.detent.wire.settings.Secret;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * An administrative request, in the one shape that every front end translates to. Its result is a list of rows, each
 * a map from attribute to value.
 *
 * @param name the object; {@link Verb#DISPLAY} also takes a prefix followed by {@code *}
 * @param attributes what to set, and any {@link dev.detent.wire.admin.Option}
 */
public record AdminCommand(Verb verb, Subject subject, String name, Map<String, String> attributes) {
    private static final int MAX_ATTRIBUTES = 1024;

    /** It is broad, so that a misspelt attribute gives nothing away either. */
    private static final Pattern SECRET = Pattern.compile("(?i)PASS|PWD|HASH|SECRET|TOKEN");

    /** Constants travel by ordinal, so new ones go last. */
    public enum Verb {
        DISPLAY,
        DEFINE,
        ALTER,
        CLEAR,
        DELETE,
        COMMIT,
        ROLLBACK,
        FORGET,
        MOVE,
        /** Sends dead letters back to where they came from. */
        REDRIVE,
        RESET,
        STOP,
        /** Ends a quiesce, or releases an engine that was restored from a backup. */
        RESUME,
        /** Brings back the messages that doubted downtime has set aside. */
        REINSTATE,
        START,
        /** Makes a standby the active member. */
        HANDOVER,
        /** Gives a member's vote to a newcomer. */
        REPLACE,
        /** Deletes chosen messages of a queue. */
        DISCARD,
        /** Starts to quiesce the engine. */
        SUSPEND,
        /** Grants and withdraws rights. */
        SET,
        /** Raises the format level of the store. */
        UPGRADE
    }

    /** Constants travel by ordinal, so new ones go last. */
    public enum Subject {
        ENGINE("engine"),
        /** A local queue: one that holds messages. */
        QUEUE("queue"),
        SUBSCRIPTION("subscription"),
        BRANCH("branch"),
        USER("user"),
        SETTING("setting"),
        ALIAS("alias queue"),
        MODEL("model queue"),
        /** Local, alias, model and remote queues, which share one name space. */
        ANY_QUEUE("queue"),
        TOPIC("topic object"),
        PROCESS("process"),
        CONNECTION("connection"),
        QUEUE_STATUS("queue"),
        /** Each consumer of a queue. */
        QUEUE_HANDLE("queue"),
        TOPIC_STATUS("topic"),
        SUBSCRIPTION_STATUS("subscription"),
        QUEUE_STATISTICS("queue"),
        APPLICATION_STATISTICS("application"),
        /** Each application's gets from a queue, for each shape of selector. */
        SELECTOR_STATISTICS("queue"),
        /** Each consumer, of a queue or subscription, that holds messages. */
        HOLDER("queue"),
        STALLED_GROUP("queue"),
        PAUSED_ENDPOINT("endpoint"),
        /** One message on a queue. */
        MESSAGE("queue"),
        /** Each engine that shares the store. */
        MEMBER("member"),
        /** A name for a queue on another engine, or for that engine. */
        REMOTE("remote queue"),
        CHANNEL("channel"),
        CHANNEL_STATUS("channel"),
        /** An address from which logins are refused, since too many have failed. */
        LOGIN_BLOCK("address"),
        /** What a quiescing engine waits for. */
        PENDING_WORK("engine"),
        /** What the engine uses of its store and memory. */
        USAGE("engine"),
        /** A description of the engine's JVM, threads, log or files. */
        SUPPORT("part"),
        /** An authority record. Its name is the profile. */
        AUTHREC("authority record"),
        /** The rights that an entity has on the named object. */
        ENTAUTH("object");

        private final String label;

        Subject(String label) {
            this.label = label;
        }

        /** What its name is the name of, for messages. */
        public String label() {
            return label;
        }
    }

    public static AdminCommand display(Subject subject, String name) {
        return new AdminCommand(Verb.DISPLAY, subject, name, Map.of());
    }

    /** A copy with one more attribute or option. */
    public AdminCommand with(String key, String value) {
        Map<String, String> more = new LinkedHashMap<>(attributes);
        more.put(key, value);
        return new AdminCommand(verb, subject, name, more);
    }

    /** Much as in MQSC, and without secrets. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(verb + " " + subject + "(" + Names.quoted(name) + ")");
        attributes.forEach((key, value) -> text.append(' ')
                .append(key)
                .append('(')
                .append(SECRET.matcher(key).find() ? Secret.MASK : Names.quoted(value))
                .append(')'));
        return text.toString();
    }

    public static AdminCommand read(Decoder in) {
        return new AdminCommand(in.constant(Verb.values()), in.constant(Subject.values()), in.text(), readRow(in));
    }

    public void write(Encoder out) {
        writeRow(attributes, out.constant(verb).constant(subject).text(name));
    }

    public static Map<String, String> readRow(Decoder in) {
        Map<String, String> row = new LinkedHashMap<>();
        for (int left = in.count(MAX_ATTRIBUTES); left > 0; left--) {
            row.put(in.text(), in.text());
        }
        return row;
    }

    public static void writeRow(Map<String, String> row, Encoder out) {
        out.number(row.size());
        row.forEach((attribute, value) -> out.text(attribute).text(value));
    }
}
