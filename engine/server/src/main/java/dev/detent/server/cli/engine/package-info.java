/** The commands that start an engine, and change its state or its group. */
@NullMarked
package dev.detent.server.cli.engine;

import org.jspecify.annotations.NullMarked;
