/**
 * IBM MQ's programmable command format, translated to admin commands. {@code docs/pcf.md} describes it. Start at
 * {@code PcfCommands}: a {@code RequestReader} gives it {@code Parameters}, and it answers through {@code Replies}.
 * {@code Fields} maps MQ's numbers to attributes.
 */
@NullMarked
package dev.detent.admin.pcf;

import org.jspecify.annotations.NullMarked;
