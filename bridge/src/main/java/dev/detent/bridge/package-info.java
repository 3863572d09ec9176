/** The bridge's command line, and the running of its routes. */
@NullMarked
package dev.detent.bridge;

import org.jspecify.annotations.NullMarked;
