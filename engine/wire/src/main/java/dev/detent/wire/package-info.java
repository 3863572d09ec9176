/** What client and engine share: the byte encoding, names, identifiers and errors. */
@NullMarked
package dev.detent.wire;

import org.jspecify.annotations.NullMarked;
