/**
 * How an owner uses its log. Start at {@code Committer}, which decides when to sync, and {@code Fence}, which says what an
 * answer must wait for. {@code Checkpointer} and {@code Reclaimer} bound the log, and {@code Recovery} reads it back.
 */
@NullMarked
package dev.detent.runtime.storage;

import org.jspecify.annotations.NullMarked;
