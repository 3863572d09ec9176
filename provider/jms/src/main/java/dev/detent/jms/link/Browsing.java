package dev.detent.jms.link;

import static dev.detent.jms.link.LinkOptions.FOREVER;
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
final class Browsing {
    private final Link link;
    private final Address queue;
    private final Condition stopped;
    private Response.Welcome origin;
    private @Nullable Call lastFetch;

    Browsing(Link link, Address queue) {
        this.link = link;
        this.queue = queue;
        stopped = link.newSignal();
        origin = link.terms();
    }

    Response.Page read(@Nullable String selector, long from) throws JMSException {
        Response.Page page = link.calls().ask(Response.Page.class, call -> {
            origin = link.terms();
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
        Assembly assembly = new Assembly(link, 0, queue, item, fetch -> {
            lastFetch = fetch;
            link.wake(stopped);
        });
        while (true) {
            link.awaitUninterruptibly(
                    stopped, link::isUp, System.nanoTime() + link.options().callNanos());
            link.checkUp();
            if (!History.between(origin, link.terms()).keeps(durable)) {
                return null;
            }
            Parcel whole = assembly.complete(item);
            if (whole != null) {
                return whole;
            }
            link.awaitUninterruptibly(stopped, () -> !assembly.isFetching(), System.nanoTime() + FOREVER);
            if (lastFetch != null) {
                if (lastFetch.answer instanceof Response.Failed failed && failed.code() == Refusal.Code.ILLEGAL_STATE) {
                    return null;
                }
                lastFetch.throwIfFailed();
            }
        }
    }
}
