/** The commands that administer queues, other objects and XA branches. */
@NullMarked
package dev.detent.server.cli.admin;

import org.jspecify.annotations.NullMarked;
