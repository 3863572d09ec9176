/**
 * The client's side of the protocol, which {@code docs/protocol.md} describes. Messages are bytes here, and the rules of
 * JMS are in the package above. Start with {@link dev.detent.jms.protocol.ClientConnection}.
 *
 * <ul>
 *   <li><b>Connecting.</b> A {@code Dialer} opens a {@code ClientConnection}, which has one {@code Wire} at a time. Each
 *       begins with a {@code Handshake}.
 *   <li><b>Frames.</b> They leave through the {@code Outbox}, and arrive through the {@code Inbox} and the {@code
 *       ResponseRouter}. {@code Calls} pairs requests with answers.
 *   <li><b>Sending.</b> A {@code ClientSession} has a {@code Sender} for order and credit, and a {@code UnitOfWork} for
 *       commit and rollback.
 *   <li><b>Receiving.</b> A {@code ClientConsumer} buffers deliveries in its {@code Prefetch}, hands them to a {@code
 *       ReceiveWait} or to its session's {@code Dispatcher}, and has a {@code DeliveryTracker} see them settled. Its
 *       {@code ConsumerLifecycle} opens and closes it on the engine.
 *   <li><b>Reconnection.</b> The {@code Reconnector} finds the engine again, the {@code ReconnectOutcome} says what took
 *       effect, and a {@code Restoration} brings back sessions, consumers and their {@code Receipts}.
 *   <li><b>XA.</b> {@code SessionXaResource} ties a session to branches, and {@code XaSteps} gives the error codes.
 * </ul>
 *
 * <p>One lock for each connection guards its state and orders its frames. It is never held twice, and never during I/O or
 * application code. Public methods take it; the others expect it, unless they say otherwise.
 */
@NullMarked
package dev.detent.jms.protocol;

import org.jspecify.annotations.NullMarked;
