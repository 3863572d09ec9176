/** Transactions and their recovery, by Narayana. */
@NullMarked
package dev.detent.bridge.xa;

import org.jspecify.annotations.NullMarked;
