/** A member's copy of the store, and the entries that make it. Nothing here knows Ratis. Start at {@code Step} and {@code Replica}. */
@NullMarked
package dev.detent.store.raft.replica;

import org.jspecify.annotations.NullMarked;
