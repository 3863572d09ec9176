/** Sets up a secured engine. Start at {@link InitCommand}. */
@NullMarked
package dev.detent.server.cli.init;

import org.jspecify.annotations.NullMarked;
