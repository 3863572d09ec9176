/** Queues and topics as applications see them: immutable wrappers of an address. */
@NullMarked
package dev.detent.jms.destination;

import org.jspecify.annotations.NullMarked;
