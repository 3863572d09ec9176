/** The record format, which {@code docs/records.md} describes, and the gathering of records into batches. */
@NullMarked
package dev.detent.core.journal;

import org.jspecify.annotations.NullMarked;
