package dev.detent.core.link;

import dev.detent.wire.link.Advert;
import java.util.List;

/** A receiver's connection. What it is given leaves only once all that has been written is durable. */
public interface ReceiverConnection {
    /** The obstacle is what keeps the next message waiting, or empty. */
    void confirm(long sequence, String obstacle);

    /** As {@link Sender#learn} takes them. */
    void advertise(List<Advert> added, List<Advert> withdrawn, boolean complete);
}
