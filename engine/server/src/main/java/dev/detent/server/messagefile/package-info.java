/** The JSON Lines file of {@code detent export} and {@code detent import}. */
@NullMarked
package dev.detent.server.messagefile;

import org.jspecify.annotations.NullMarked;
