/**
 * Which destinations exist, and which queues a message reaches. Start at {@code Router}. {@code Destinations} and
 * {@code Subscriptions} create and delete, and {@code Remotes} resolves addresses on other engines.
 */
@NullMarked
package dev.detent.core.routing;

import org.jspecify.annotations.NullMarked;
