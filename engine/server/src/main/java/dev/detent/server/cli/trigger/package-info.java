/** The trigger monitor: which programs it may start, what it tells them, and how it looks after them. */
@NullMarked
package dev.detent.server.cli.trigger;

import org.jspecify.annotations.NullMarked;
