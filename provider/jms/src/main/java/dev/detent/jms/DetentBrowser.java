package dev.detent.jms;

import dev.detent.jms.destination.DetentDestination;
import dev.detent.jms.error.Failures;
import dev.detent.jms.protocol.Consumers;
import dev.detent.wire.Address;
import dev.detent.wire.frame.Response.Page;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import java.util.Enumeration;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Reads a queue a page at a time. The engine keeps nothing for it. */
final class DetentBrowser implements QueueBrowser {
    private final DetentSession session;
    private final Consumers consumers;
    private final Queue queue;
    private final Address address;
    private final @Nullable String selector;
    private volatile boolean closed;

    DetentBrowser(DetentSession session, Consumers consumers, Queue queue, @Nullable String selector)
            throws JMSException {
        this.session = session;
        this.consumers = consumers;
        this.queue = queue;
        this.selector = selector;
        address = DetentDestination.addressOf(queue);
        consumers.browse(address, selector, Page.END); // A bad queue or selector must be refused now.
    }

    @Override
    public Queue getQueue() throws JMSException {
        checkOpen();
        return queue;
    }

    @Override
    public @Nullable String getMessageSelector() throws JMSException {
        checkOpen();
        return selector;
    }

    @Override
    public Enumeration<Message> getEnumeration() throws JMSException {
        return new Pages(fetch(0));
    }

    @Override
    public void close() {
        closed = true;
    }

    private Page fetch(long from) throws JMSException {
        checkOpen();
        return consumers.browse(address, selector, from);
    }

    private void checkOpen() throws JMSException {
        session.checkOpen();
        if (closed) {
            throw Failures.closed("browser");
        }
    }

    @SuppressWarnings("JdkObsolete") // QueueBrowser returns an Enumeration.
    private final class Pages implements Enumeration<Message> {
        private Page page;
        private int index;

        Pages(Page first) {
            page = first;
        }

        @Override
        public boolean hasMoreElements() {
            try {
                while (index == page.items().size() && page.next() != Page.END) {
                    page = fetch(page.next());
                    index = 0;
                }
            } catch (JMSException e) {
                throw Unchecked.twinOf(e);
            }
            return index < page.items().size();
        }

        @Override
        public Message nextElement() {
            if (!hasMoreElements()) {
                throw new NoSuchElementException("The browser has shown every message");
            }
            return session.decodeBrowsed(page.items().get(index++));
        }
    }
}
