/** The commands that show how an engine is, and what is wrong with it. */
@NullMarked
package dev.detent.server.cli.monitoring;

import org.jspecify.annotations.NullMarked;
