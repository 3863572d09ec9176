/**
 * How a client reaches an engine. {@link dev.detent.jms.transport.ClientSettings} reads the URL, an {@link
 * dev.detent.jms.transport.EngineSearch} finds the active engine, and each {@link dev.detent.jms.transport.Place} opens
 * a socket, a TLS stream or a pipe. Nothing here knows of sessions, or takes a connection's lock.
 */
@NullMarked
package dev.detent.jms.transport;

import org.jspecify.annotations.NullMarked;
