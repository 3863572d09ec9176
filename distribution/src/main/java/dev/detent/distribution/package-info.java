/** The part of the build that lays out the archive. None of it is shipped. */
@NullMarked
package dev.detent.distribution;

import org.jspecify.annotations.NullMarked;
