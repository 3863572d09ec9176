/** The log of Detent's own programs. It takes over the JVM's logging, so nothing that is embedded may depend on it. */
@NullMarked
package dev.detent.logging;

import org.jspecify.annotations.NullMarked;
