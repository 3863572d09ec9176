/** IBM MQ's programmable command format, translated to admin commands. {@code docs/pcf.md} describes it. */
@NullMarked
package dev.detent.admin.pcf;

import org.jspecify.annotations.NullMarked;
