/** The moving of messages. */
@NullMarked
package dev.detent.bridge.route;

import org.jspecify.annotations.NullMarked;
