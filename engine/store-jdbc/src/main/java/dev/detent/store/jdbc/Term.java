package dev.detent.store.jdbc;

import dev.detent.store.jdbc.table.Head;
import dev.detent.store.jdbc.table.Row;
import java.util.Collection;

/**
 * What a new owner starts from.
 *
 * @param head as it was once the epoch had begun
 * @param last the log's last row, which is of this epoch
 * @param batchEnd the end of the last whole batch, or 0
 */
record Term(Head head, Row last, long batchEnd, Collection<Long> segments) {}
