/** The rows of the store's tables, and the statements on them. Start at {@code Row} and {@code LogTable}. */
@NullMarked
package dev.detent.store.jdbc.table;

import org.jspecify.annotations.NullMarked;
