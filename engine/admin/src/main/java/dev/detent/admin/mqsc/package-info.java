/**
 * IBM MQ's command language, as {@code docs/mqsc.md} describes it. Lines become a {@code Statement}, that becomes a
 * {@code Plan} of admin commands, and their results become a {@code Reply}.
 */
@NullMarked
package dev.detent.admin.mqsc;

import org.jspecify.annotations.NullMarked;
