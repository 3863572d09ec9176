/**
 * IBM MQ's command language, as {@code docs/mqsc.md} describes it. Start at {@code Translator}, which turns a
 * {@code Statement} into a {@code Plan} of admin commands, whose results become a {@code Reply}. {@code Session} runs
 * a script, and {@code Mqsc} one command. {@code Compatibility} says what becomes of the MQSC that Detent lacks.
 */
@NullMarked
package dev.detent.admin.mqsc;

import org.jspecify.annotations.NullMarked;
