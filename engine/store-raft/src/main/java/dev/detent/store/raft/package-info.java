/** The log in a group of engines, replicated by Apache Ratis; see docs/raft.md. Start at {@code RaftStore} for a member's life, and at {@code RaftLog} for the path of a write. */
@NullMarked
package dev.detent.store.raft;

import org.jspecify.annotations.NullMarked;
