/** The binary layouts of IBM MQ that the engine speaks: PCF, and the trigger message. */
@NullMarked
package dev.detent.wire.mq;

import org.jspecify.annotations.NullMarked;
