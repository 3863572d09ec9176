/** The admin commands as the operations of an MXBean. {@code docs/jmx.md} describes them. */
@NullMarked
package dev.detent.admin.jmx;

import org.jspecify.annotations.NullMarked;
