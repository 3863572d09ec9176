/** Connections to the database, with their deadlines and retries, and how databases differ. Start at {@code Session}. */
@NullMarked
package dev.detent.store.jdbc.sql;

import org.jspecify.annotations.NullMarked;
