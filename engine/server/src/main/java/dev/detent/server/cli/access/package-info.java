/** How a command finds its engine and logs in. Start at {@link AdminOptions} or {@link MessagingOptions}. */
@NullMarked
package dev.detent.server.cli.access;

import org.jspecify.annotations.NullMarked;
