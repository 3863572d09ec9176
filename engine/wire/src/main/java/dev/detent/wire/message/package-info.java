/** The encoding of a message. Its sender encodes it once, and the engine stores and forwards those bytes. */
@NullMarked
package dev.detent.wire.message;

import org.jspecify.annotations.NullMarked;
