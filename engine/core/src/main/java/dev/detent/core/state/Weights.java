package dev.detent.core.state;

import dev.detent.core.journal.Change;
import dev.detent.core.journal.Profile;
import dev.detent.wire.Address;
import dev.detent.wire.Source;
import dev.detent.wire.link.Advert;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How many bytes of {@link Memory} each thing is counted as, with all that hangs on it. They err on the high side. */
public final class Weights {
    /** A message on a queue, for comparing queues. The index counts what it really takes. */
    public static final int ENTRY = 64;

    /** What a queue's first message adds to the index. */
    public static final int FIRST_ENTRY = 640;

    public static final int SESSION = 640;
    public static final int BRANCH = 1024;
    public static final int STAGED_MESSAGE = 160;

    /** With the entry that its commit will make, and that entry's record. */
    public static final int STAGED_ENTRY = 128;

    public static final int GROUP = 320;
    public static final int GROUP_LINE = 256;

    /** A key in a list that grows by doubling. */
    public static final int LISTED_KEY = 16;

    /** A member of a set or map, without its own size. */
    public static final int SET_MEMBER = 56;

    /** What is kept of a client from one connection to the next, apart from its outcomes. */
    public static final int ACCOUNT = 1408;

    private static final int QUEUE = 960;
    private static final int TEMPORARY = 160;
    private static final int SUBSCRIPTION = 1024;
    private static final int PATTERN_LEVEL = 512;
    private static final int CONSUMER = 2560;
    private static final int OBJECT = 512;
    private static final int ATTRIBUTE = 160;
    private static final int SELECTOR_TOKEN = 200;

    private Weights() {}

    public static long of(Change.Definition definition) {
        long bytes = QUEUE + of(definition.profile());
        if (definition instanceof Change.QueueDefined queue) {
            return bytes + of(queue.address().name()) + (queue.isDurable() ? 0 : TEMPORARY);
        }
        if (definition instanceof Change.Subscribed terms) {
            // The catalog keeps its description too.
            return bytes
                    + 2 * of(terms.describe())
                    + ofSubscription(terms.topic(), terms.source().selector());
        }
        return bytes + OBJECT;
    }

    /** Of an object that holds no messages, or 0 without a profile. */
    public static long of(String name, @Nullable Profile profile) {
        return profile == null ? 0 : OBJECT + of(name) + of(profile);
    }

    /** It is 0 for no user, and for the record that deletes one. */
    public static long of(Change.@Nullable UserSet user) {
        if (user == null || user.passwordHash() == null) {
            return 0;
        }
        return OBJECT
                + of(user.name())
                + of(user.passwordHash())
                + user.groups().stream()
                        .mapToLong(group -> SET_MEMBER + of(group))
                        .sum();
    }

    /** A generic profile is also kept in parts. */
    public static long of(Change.Authority record) {
        return 2 * OBJECT + 2 * of(record.entity().name()) + 32 * of(record.profile());
    }

    public static long of(Advert advert) {
        return QUEUE
                + of(advert.engine())
                + of(advert.topic())
                + ofSubscription(Address.topic(advert.topic()), advert.selector());
    }

    public static long ofConsumer(Source source) {
        return CONSUMER
                + of(source.address().name())
                + of(source.subscription())
                + (source.address().isTopic() ? of(source.selector()) : ofSelector(source.selector()));
    }

    /** Of a temporary topic, or of a name that a connection remembers. */
    public static long of(Address address) {
        return TEMPORARY + of(address.name()) + of(address.engine());
    }

    /** The JVM keeps Latin-1 in a byte to a character. */
    public static long of(@Nullable String text) {
        if (text == null) {
            return 0;
        }
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0xFF) {
                return 2L * text.length();
            }
        }
        return text.length();
    }

    private static long of(Profile profile) {
        long bytes = 0;
        for (Map.Entry<String, String> attribute : profile.attributes().entrySet()) {
            bytes += ATTRIBUTE + of(attribute.getValue());
        }
        return bytes;
    }

    private static long ofSubscription(Address topic, @Nullable String selector) {
        long levels = TopicTree.isPattern(topic) ? topic.name().split("/", -1).length : 0;
        return SUBSCRIPTION + levels * PATTERN_LEVEL + ofSelector(selector);
    }

    /** Parsed, planned and filed in an index. No token can follow another without a blank or a sign. */
    private static long ofSelector(@Nullable String selector) {
        if (selector == null) {
            return 0;
        }
        long bytes = 6L * selector.length();
        for (int i = 0; i < selector.length(); i++) {
            bytes += Character.isLetterOrDigit(selector.charAt(i)) ? 0 : SELECTOR_TOKEN;
        }
        return bytes;
    }
}
