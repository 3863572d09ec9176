/** The log in a group of engines, replicated by Apache Ratis; see docs/raft.md. */
@NullMarked
package dev.detent.store.raft;

import org.jspecify.annotations.NullMarked;
