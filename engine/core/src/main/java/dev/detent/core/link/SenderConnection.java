package dev.detent.core.link;

import dev.detent.wire.link.Consignment;

/** A sender's connection. What it is given leaves only once the log has reached the position that comes with it. */
public interface SenderConnection {
    /** After saying no, it calls {@link Transmitter#wake} when it has. */
    boolean hasRoom();

    void carry(Consignment message, long afterPosition);

    /** A piece of a large message. These go in order, before the message. */
    void carry(byte[] piece, boolean persistent, long afterPosition);

    /** Whether the receiver has been heard from since an engine time. If not, it is asked, and its answer wakes. */
    boolean probe(long since);
}
