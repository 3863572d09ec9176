/**
 * Clients, their sessions and their transactions, whatever the protocol. Start at {@code ClientRegistry}, which admits a
 * connection and gives it a {@code Client}. A {@code Session} holds a local transaction, and {@code Branches} has XA.
 */
@NullMarked
package dev.detent.core.client;

import org.jspecify.annotations.NullMarked;
