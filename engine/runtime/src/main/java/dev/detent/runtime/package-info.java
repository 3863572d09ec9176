/**
 * The event loop that joins the core, the log and the client protocol. It does not know where its bytes come from.
 *
 * <p>A host starts an {@code Engine} with {@code Engines}, and brings each connection as a {@code Peer}. To read the loop
 * itself, start at {@code Owner}, whose parts are in the sub-packages.
 */
@NullMarked
package dev.detent.runtime;

import org.jspecify.annotations.NullMarked;
