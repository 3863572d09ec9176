/**
 * The moving of messages. Start at {@link dev.detent.bridge.route.Route}, which reconnects and retries. Its {@code
 * BatchMover} moves each batch in one transaction, and a {@code Translator} makes each copy.
 */
@NullMarked
package dev.detent.bridge.route;

import org.jspecify.annotations.NullMarked;
