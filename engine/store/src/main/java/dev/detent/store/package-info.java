/** The log that holds an engine's durable state, as batches of bytes whose meaning it does not know. Start at {@code Log}. The rest is a log in memory, the {@code Disk}, and the parts that every log is built from. */
@NullMarked
package dev.detent.store;

import org.jspecify.annotations.NullMarked;
