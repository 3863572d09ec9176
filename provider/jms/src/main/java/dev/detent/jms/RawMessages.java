package dev.detent.jms;

import dev.detent.jms.protocol.ClientConnection;
import dev.detent.jms.protocol.ClientSession;
import dev.detent.wire.Address;
import dev.detent.wire.Parcel;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response.Page;
import jakarta.jms.JMSException;
import java.util.Collections;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Browses and sends messages as they are encoded, for tools that must keep what a JMS producer would replace. */
public final class RawMessages {
    /** A queue's messages, fetched a page at a time. */
    public static final class Cursor {
        private final Pages pages;
        private Iterator<Parcel> page = Collections.emptyIterator();
        private long from;

        private Cursor(Pages pages) {
            this.pages = pages;
        }

        /** Null at the end. */
        public @Nullable Parcel next() throws JMSException {
            while (!page.hasNext() && from != Page.END) {
                page = Collections.emptyIterator(); // A large message can go before the next one comes.
                Page fetched = pages.fetch(from);
                page = fetched.items().iterator();
                from = fetched.next();
            }
            return page.hasNext() ? page.next() : null;
        }
    }

    private interface Pages {
        Page fetch(long from) throws JMSException;
    }

    private final ClientConnection clientConnection;
    private @Nullable ClientSession transaction;

    RawMessages(ClientConnection clientConnection) {
        this.clientConnection = clientConnection;
    }

    public Cursor browse(Address queue, @Nullable String selector) {
        return new Cursor(from -> clientConnection.consumers().browse(queue, selector, from));
    }

    /** Brings only the header and properties of each, which needs no right to see bodies. */
    public Cursor browseStarts(Address queue, @Nullable String selector) {
        return new Cursor(from ->
                clientConnection.call(call -> new Request.Browse(call, queue, selector, from, false), Page.class));
    }

    /** Adds a message to the transaction. {@code to} and {@code persistent} must be as its header has them. */
    public void send(byte[] message, Address to, boolean persistent) throws JMSException {
        transaction().send(message, to, persistent, 0);
    }

    /** As {@link Forwarding#mayShareCommit}. */
    public boolean mayShareCommit(Address to) {
        return transaction != null && transaction.isKnownToBeUnlimited(to);
    }

    public void commit() throws JMSException {
        transaction().commit();
    }

    public void rollback() throws JMSException {
        transaction().rollback();
    }

    private ClientSession transaction() throws JMSException {
        if (transaction == null) {
            transaction = clientConnection.sessions().open(true);
        }
        return transaction;
    }
}
