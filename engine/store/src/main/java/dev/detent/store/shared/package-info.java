/** What a home of the log must offer if several engines share it. */
@NullMarked
package dev.detent.store.shared;

import org.jspecify.annotations.NullMarked;
