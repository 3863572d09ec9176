/** How the adapter hosts an engine or reaches one, for outbound and inbound work alike. */
@NullMarked
package dev.detent.ra.engine;

import org.jspecify.annotations.NullMarked;
