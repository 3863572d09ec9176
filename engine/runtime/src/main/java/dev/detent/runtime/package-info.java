/** The event loop that joins the core, the log and the client protocol. It does not know where its bytes come from. */
@NullMarked
package dev.detent.runtime;

import org.jspecify.annotations.NullMarked;
