/**
 * The Jakarta Messaging client. Applications start from {@link dev.detent.jms.DetentConnectionFactory}.
 *
 * <p>The classes here keep the rules of JMS, and leave the engine to those of {@code dev.detent.jms.protocol}. The resource
 * adapter uses {@link dev.detent.jms.PooledConnection} and {@link dev.detent.jms.InboundConnection}; tools use {@link
 * dev.detent.jms.AdminClient}, {@link dev.detent.jms.RawMessages} and {@link dev.detent.jms.Forwarding}.
 */
@NullMarked
package dev.detent.jms;

import org.jspecify.annotations.NullMarked;
