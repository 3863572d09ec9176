package dev.detent.store.shared;

import dev.detent.store.Log;
import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.Executor;

/** A store that is being filled, with an identity of its own. No engine serves it before it is published. */
public interface NewStore extends Closeable {
    /** The one log to fill. Close it before publishing. */
    Log newLog(Executor owner);

    void publish() throws IOException;

    /** Removes what was written, unless it was published. */
    @Override
    void close() throws IOException;
}
