/**
 * Links between engines, which {@code docs/links.md} describes. {@code Links} has the running channels, and
 * {@code Channels} the commands on them. The runtime gives them their connections.
 *
 * <p>A {@code Sender} or a {@code ReceiverInstance} lasts from one connection to the next. For each connection, the
 * first has a {@code Transmitter} and the second a {@code Receiver}. {@code InDoubtMessages} is what makes a message
 * cross once.
 */
@NullMarked
package dev.detent.core.link;

import org.jspecify.annotations.NullMarked;
