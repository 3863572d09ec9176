/**
 * The record format, which {@code docs/records.md} describes. {@code Change} has every kind of record, and
 * {@code Journal} gathers them into batches for the {@code Storage}.
 */
@NullMarked
package dev.detent.core.journal;

import org.jspecify.annotations.NullMarked;
