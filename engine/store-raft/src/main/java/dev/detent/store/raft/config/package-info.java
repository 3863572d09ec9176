/** A member's settings, checked. Start at {@code GroupSettings}. */
@NullMarked
package dev.detent.store.raft.config;

import org.jspecify.annotations.NullMarked;
