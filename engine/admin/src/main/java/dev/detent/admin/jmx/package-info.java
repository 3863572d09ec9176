/**
 * The admin commands as the operations of an MXBean, which {@code docs/jmx.md} describes. {@code AdministrationMXBean}
 * declares them, and {@code Operations} translates them.
 */
@NullMarked
package dev.detent.admin.jmx;

import org.jspecify.annotations.NullMarked;
