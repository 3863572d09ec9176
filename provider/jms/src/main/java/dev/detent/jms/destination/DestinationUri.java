package dev.detent.jms.destination;

import dev.detent.wire.Address;
import dev.detent.wire.Start;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a name that is plain, or in IBM's forms {@code queue://ENGINE/NAME} and {@code topic://NAME}, with options. */
final class DestinationUri {
    private static final String QUEUE = "queue://";
    private static final String TOPIC = "topic://";

    private static final String FROM = "from=";
    private static final Pattern PLAIN_WITH_FROM =
            Pattern.compile("(.*?)\\?(from=.*)", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    /** These choose MQ's own formats, or allow a short cut that need not be taken. */
    private static final Set<String> IDLE_OPTIONS =
            Set.of("targetclient", "ccsid", "encoding", "failifquiesce", "readaheadallowed", "putasyncallowed");

    /** -2 leaves the choice to the application. */
    private static final Set<String> DEFAULT_CHOICES = Set.of("expiry=-2", "priority=-2", "persistence=-2");

    /** A name without its scheme and options, and where its option {@code from} says to start. */
    record Parts(String path, @Nullable Start from) {}

    private DestinationUri() {}

    static Address queue(String name) {
        Parts parts = partsOf(name, QUEUE, TOPIC);
        if (parts.from != null) {
            throw new IllegalArgumentException("Only a topic can have the option from, and " + name + " is a queue");
        }
        String path = parts.path;
        int slash = name.startsWith(QUEUE) ? path.indexOf('/') : -1;
        return Address.queue(path.substring(slash + 1)).at(slash > 0 ? path.substring(0, slash) : "");
    }

    /** What {@link #queue} reads back: a plain name, unless the address names an engine. */
    static String nameOf(Address address) {
        return address.namesEngine() && !address.isTopic()
                ? QUEUE + address.engine() + "/" + address.name()
                : address.name();
    }

    static Parts topic(String name) {
        return partsOf(name, TOPIC, QUEUE);
    }

    /** A topic's name with the option that gives this start. */
    static String withFrom(String name, @Nullable Start from) {
        return from == null ? name : name + "?" + FROM + StartText.print(from);
    }

    private static Parts partsOf(String name, String scheme, String otherScheme) {
        if (Objects.requireNonNull(name, "A destination needs a name").startsWith(otherScheme)) {
            throw new IllegalArgumentException(name + " is the wrong kind of destination: expected " + scheme);
        }
        if (!name.startsWith(scheme)) {
            Matcher plain = PLAIN_WITH_FROM.matcher(name);
            return plain.matches() ? new Parts(plain.group(1), startIn(plain.group(2))) : new Parts(name, null);
        }
        Start from = null;
        String[] parts = name.substring(scheme.length()).split("\\?", 2);
        if (parts.length == 2) {
            for (String option : parts[1].split("&", -1)) {
                if (!option.regionMatches(true, 0, FROM, 0, FROM.length())) {
                    checkIdle(option, name);
                } else if (from == null) {
                    from = startIn(option);
                } else {
                    throw new IllegalArgumentException(name + " has the option from twice");
                }
            }
        }
        return new Parts(parts[0], from);
    }

    private static Start startIn(String option) {
        return StartText.parse(option.substring(FROM.length()), ZoneId.systemDefault());
    }

    private static void checkIdle(String option, String name) {
        String folded = option.toLowerCase(Locale.ROOT);
        if (!folded.isEmpty() && !IDLE_OPTIONS.contains(folded.split("=", 2)[0]) && !DEFAULT_CHOICES.contains(folded)) {
            throw new IllegalArgumentException("The option " + option + " in " + name
                    + " would have no effect. Remove it, and set what it asks for on the producer or consumer");
        }
    }
}
