package dev.detent.core;

import dev.detent.core.state.MessageQueue;
import dev.detent.wire.Address;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a message goes.
 *
 * @param lifetimeCap that of the alias and topic on the way. Each queue may have its own.
 * @param limited whether a limit could refuse the next message, although it let this one pass
 * @param retainedAs the topic to which it is published, if that retains it
 */
record Route(
        List<MessageQueue> queues,
        long lifetimeCap,
        boolean limited,
        @Nullable Address retainedAs) {}
