package dev.detent.runtime.backup;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a store or backup holds.
 *
 * @param takenAt when a backup was begun; null for a store
 * @param messages the depths of all queues and subscriptions, added up
 * @param branches the XA branches that await their transaction manager
 */
public record Contents(UUID store, @Nullable Instant takenAt, long messages, long branches) {}
