package dev.detent.core.watch;

import dev.detent.core.state.MessageQueue;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What watchers need of the rest of the engine. */
public interface WatcherContext {
    String engineName();

    int consumersOf(MessageQueue queue);

    /** The local queue that a name stands for, or null. */
    @Nullable
    MessageQueue resolve(String name);

    /** Sends a message that a restart does not keep, and returns whether its queue took it. */
    boolean send(String queue, Map<String, Object> properties, byte[] body);
}
