package dev.detent.wire;

import java.io.IOException;
import java.io.UncheckedIOException;

/** What this release can read of all that is stored. See docs/upgrading.md. */
public final class Formats {
    /** The highest format level. It goes up when an older release could misread a record, a message or an attribute. */
    public static final int LEVEL = 1;

    private Formats() {}

    /** Refuses what a later release has written. The subject, which names that, starts the sentence. */
    public static void requireKnown(String subject, long found, int known) throws IOException {
        if (found > known) {
            throw new IOException(subject + " has format " + found + ", but this release of Detent reads only up to"
                    + " format " + known + ". Run the release that wrote it, or a later one.");
        }
    }

    /** The same for a store's format level, which the core reads, where there is no checked failure. */
    public static void requireKnownLevel(int level) {
        try {
            requireKnown("The store", level, LEVEL);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }
}
