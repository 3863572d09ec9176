package dev.detent.runtime.backup;

import dev.detent.core.journal.Change;
import dev.detent.core.journal.Journal;
import dev.detent.wire.Encoder;
import java.nio.ByteBuffer;

/** The end of a log that may lack confirmed work. It holds the engine, and flags each message as a possible repeat. */
public final class Hold {
    private Hold() {}

    public static Encoder batch() {
        Encoder batch = new Encoder(1);
        new Change.Restored().write(batch);
        return batch;
    }

    /** Throws for records of a newer format, behind which nothing may be written. */
    public static void requireReadable(ByteBuffer records) {
        Journal.replay(records, change -> {});
    }
}
