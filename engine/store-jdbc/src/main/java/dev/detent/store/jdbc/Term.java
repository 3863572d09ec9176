package dev.detent.store.jdbc;

import java.util.Collection;

/**
 * What a new owner starts from.
 *
 * @param head as it was once the epoch had begun
 * @param claim the epoch's first row, and the log's last
 * @param batchEnd the end of the last whole batch, or 0
 */
record Term(Head head, Row claim, long batchEnd, Collection<Long> segments) {}
