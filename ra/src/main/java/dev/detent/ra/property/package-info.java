/** The properties of the adapter's beans. Each is declared once, in {@code table.txt}. */
@NullMarked
package dev.detent.ra.property;

import org.jspecify.annotations.NullMarked;
