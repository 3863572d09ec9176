/**
 * The connections of sender channels to other engines. Start at {@code LinkConnector}, which finds the receiver. That end
 * serves a link as it does any client. See docs/links.md.
 */
@NullMarked
package dev.detent.runtime.link;

import org.jspecify.annotations.NullMarked;
