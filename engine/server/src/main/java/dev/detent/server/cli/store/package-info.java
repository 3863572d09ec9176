/** The commands that read or make a whole store. */
@NullMarked
package dev.detent.server.cli.store;

import org.jspecify.annotations.NullMarked;
