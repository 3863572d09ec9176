/** Hands messages to consumers and browsers, and takes them back. */
@NullMarked
package dev.detent.core.delivery;

import org.jspecify.annotations.NullMarked;
