/** The commands that send, receive, show and move messages. */
@NullMarked
package dev.detent.server.cli.messages;

import org.jspecify.annotations.NullMarked;
