/** Links between engines: batches, doubt and its resolution. The runtime gives them their connections. */
@NullMarked
package dev.detent.core.link;

import org.jspecify.annotations.NullMarked;
