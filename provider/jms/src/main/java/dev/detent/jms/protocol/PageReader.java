package dev.detent.jms.protocol;

import static dev.detent.jms.transport.ConnectionOptions.FOREVER;

import dev.detent.wire.Address;
import dev.detent.wire.Parcel;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.message.EncodedMessage;
import jakarta.jms.JMSException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import org.jspecify.annotations.Nullable;

/** Reads one page of a queue, with its large messages whole. The engine ends a page at the first of those. */
final class PageReader {
    private final ClientConnection connection;
    private final Address queue;
    private final Condition stopped;
    private Response.Welcome origin;
    private @Nullable Call lastFetch;

    PageReader(ClientConnection connection, Address queue) {
        this.connection = connection;
        this.queue = queue;
        stopped = connection.newSignal();
        origin = connection.terms();
    }

    Response.Page read(@Nullable String selector, long from) throws JMSException {
        Response.Page page = connection.calls().ask(Response.Page.class, call -> {
            origin = connection.terms();
            return new Request.Browse(call, queue, selector, from);
        });
        List<Parcel> items = new ArrayList<>();
        for (Parcel item : page.items()) {
            Parcel whole = item.moreBytes() == 0 ? item : assemble(item);
            if (whole != null) {
                items.add(whole);
            }
        }
        return new Response.Page(page.call(), items, page.next());
    }

    /** Returns null if the message has gone. */
    private @Nullable Parcel assemble(Parcel item) throws JMSException {
        boolean durable = !queue.isTemporary()
                && new EncodedMessage(item.message()).header().persistent();
        LargeMessageFetch fetching = new LargeMessageFetch(connection, 0, queue, item, fetch -> {
            lastFetch = fetch;
            connection.wake(stopped);
        });
        while (true) {
            connection.awaitUninterruptibly(
                    stopped,
                    connection::isUp,
                    System.nanoTime() + connection.options().callNanos());
            connection.checkUp();
            if (!ReconnectOutcome.between(origin, connection.terms()).keeps(durable)) {
                return null;
            }
            Parcel whole = fetching.complete(item);
            if (whole != null) {
                return whole;
            }
            connection.awaitUninterruptibly(stopped, () -> !fetching.isFetching(), System.nanoTime() + FOREVER);
            if (lastFetch != null) {
                if (lastFetch.answer instanceof Response.Failed failed && failed.code() == Refusal.Code.ILLEGAL_STATE) {
                    return null;
                }
                lastFetch.throwIfFailed();
            }
        }
    }
}
