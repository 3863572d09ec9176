/** The admin commands, which {@code docs/administration.md} describes. */
@NullMarked
package dev.detent.core.admin;

import org.jspecify.annotations.NullMarked;
