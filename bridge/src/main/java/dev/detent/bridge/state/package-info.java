/** What a bridge keeps across restarts. */
@NullMarked
package dev.detent.bridge.state;

import org.jspecify.annotations.NullMarked;
