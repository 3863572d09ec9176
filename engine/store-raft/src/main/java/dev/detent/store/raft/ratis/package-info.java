/** Runs Apache Ratis over a replica and the members' own connections. Start at {@code RatisNode}. */
@NullMarked
package dev.detent.store.raft.ratis;

import org.jspecify.annotations.NullMarked;
