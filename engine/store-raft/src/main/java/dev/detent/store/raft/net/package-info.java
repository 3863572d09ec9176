/** Authenticated connections between members, on blocking sockets. Start at {@code Connection}. */
@NullMarked
package dev.detent.store.raft.net;

import org.jspecify.annotations.NullMarked;
