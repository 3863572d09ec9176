/** The client protocol, which {@code docs/protocol.md} describes. */
@NullMarked
package dev.detent.wire.frame;

import org.jspecify.annotations.NullMarked;
