/**
 * The client's side of the protocol: transports, calls, flow control, the hand-over of deliveries, reconnection and XA.
 * Messages are bytes here.
 *
 * <p>One lock per {@link dev.detent.jms.link.Link} guards its state and orders its frames. It is never held twice, and
 * never during I/O or application code. Public methods take it; the others expect it, unless they say otherwise.
 */
@NullMarked
package dev.detent.jms.link;

import org.jspecify.annotations.NullMarked;
