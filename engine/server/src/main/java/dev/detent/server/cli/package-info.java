/** The {@code detent} command. */
@NullMarked
package dev.detent.server.cli;

import org.jspecify.annotations.NullMarked;
