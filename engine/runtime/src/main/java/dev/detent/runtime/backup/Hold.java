package dev.detent.runtime.backup;

import dev.detent.core.journal.Change;
import dev.detent.wire.Encoder;

/** The end of a log that may lack confirmed work. It holds the engine, and flags each message as a possible repeat. */
public final class Hold {
    private Hold() {}

    public static Encoder batch() {
        Encoder batch = new Encoder(1);
        new Change.Restored().write(batch);
        return batch;
    }
}
