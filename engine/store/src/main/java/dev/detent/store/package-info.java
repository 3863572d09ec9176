/** The log that holds an engine's durable state. A log stores batches of bytes and knows nothing of their meaning. */
@NullMarked
package dev.detent.store;

import org.jspecify.annotations.NullMarked;
