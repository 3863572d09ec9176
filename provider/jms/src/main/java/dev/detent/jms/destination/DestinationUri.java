package dev.detent.jms.destination;

import dev.detent.wire.Address;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** Reads a name that is plain, or in IBM's forms {@code queue:///NAME} and {@code topic://NAME}, with options. */
final class DestinationUri {
    private static final String QUEUE = "queue://";
    private static final String TOPIC = "topic://";

    /** These choose MQ's own formats, or allow a short cut that need not be taken. */
    private static final Set<String> IDLE_OPTIONS =
            Set.of("targetclient", "ccsid", "encoding", "failifquiesce", "readaheadallowed", "putasyncallowed");

    /** -2 leaves the choice to the application. */
    private static final Set<String> DEFAULT_CHOICES = Set.of("expiry=-2", "priority=-2", "persistence=-2");

    private DestinationUri() {}

    static Address queue(String name) {
        String path = pathOf(name, QUEUE, TOPIC);
        int slash = name.startsWith(QUEUE) ? path.indexOf('/') : -1;
        if (slash > 0) {
            throw new IllegalArgumentException(name + " names the queue manager " + path.substring(0, slash)
                    + ", but the connection chooses the engine. Write " + QUEUE + path.substring(slash));
        }
        return Address.queue(path.substring(slash + 1));
    }

    static Address topic(String name) {
        return Address.topic(pathOf(name, TOPIC, QUEUE));
    }

    private static String pathOf(String name, String scheme, String otherScheme) {
        if (Objects.requireNonNull(name, "A destination needs a name").startsWith(otherScheme)) {
            throw new IllegalArgumentException(name + " is the wrong kind of destination: expected " + scheme);
        }
        if (!name.startsWith(scheme)) {
            return name;
        }
        String[] parts = name.substring(scheme.length()).split("\\?", 2);
        if (parts.length == 2) {
            for (String option : parts[1].split("&", -1)) {
                checkIdle(option, name);
            }
        }
        return parts[0];
    }

    private static void checkIdle(String option, String name) {
        String folded = option.toLowerCase(Locale.ROOT);
        if (!folded.isEmpty() && !IDLE_OPTIONS.contains(folded.split("=", 2)[0]) && !DEFAULT_CHOICES.contains(folded)) {
            throw new IllegalArgumentException("The option " + option + " in " + name
                    + " would have no effect. Remove it, and set what it asks for on the producer or consumer");
        }
    }
}
