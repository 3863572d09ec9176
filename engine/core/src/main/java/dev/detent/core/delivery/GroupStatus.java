package dev.detent.core.delivery;

import org.jspecify.annotations.Nullable;

/**
 * A message group, or a queue in strict order, as an administrator sees it.
 *
 * @param stalledSince the engine time since which it has been held or retried with no message consumed, or 0
 * @param retryAt the end of its last back-off
 * @param sample the key of the message that was last held or retried
 * @param waiting the messages that consumers have come to, and could not have
 */
public record GroupStatus(
        @Nullable Consumer owner, int held, long stalledSince, long retryAt, long sample, int waiting) {}
