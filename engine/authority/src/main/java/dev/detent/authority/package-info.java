/** A private certificate authority. */
@NullMarked
package dev.detent.authority;

import org.jspecify.annotations.NullMarked;
