/**
 * What an engine holds, and the one way in which it changes: {@code State.apply} takes a record. Live traffic goes
 * through the {@code Ledger}, which also writes the record to the journal. Queues and subscriptions are in the
 * {@code Catalog}, other objects in the {@code Directory}, and a {@code Snapshot} turns it all back into records.
 */
@NullMarked
package dev.detent.core.state;

import org.jspecify.annotations.NullMarked;
