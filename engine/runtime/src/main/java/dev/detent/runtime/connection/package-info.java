/**
 * The engine's side of the client protocol. Start at {@code Endpoint}, which is one connection: its {@code Admission} logs
 * it in, its {@code Conversation} serves its requests, and its {@code Outbox} keeps each answer until that is durable.
 */
@NullMarked
package dev.detent.runtime.connection;

import org.jspecify.annotations.NullMarked;
