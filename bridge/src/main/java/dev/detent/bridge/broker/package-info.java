/** The two brokers, and what differs between them. */
@NullMarked
package dev.detent.bridge.broker;

import org.jspecify.annotations.NullMarked;
