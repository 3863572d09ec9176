/** Connection factories and destinations. The handles that applications get are the client's own. */
@NullMarked
package dev.detent.ra.outbound;

import org.jspecify.annotations.NullMarked;
