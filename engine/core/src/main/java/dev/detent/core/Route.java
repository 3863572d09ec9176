package dev.detent.core;

import dev.detent.core.state.MessageQueue;
import java.util.List;

/**
 * Where a message goes.
 *
 * @param lifetimeCap that of the alias and topic on the way. Each queue may have its own.
 * @param limited whether a limit could refuse the next message, although it let this one pass
 */
record Route(List<MessageQueue> queues, long lifetimeCap, boolean limited) {}
