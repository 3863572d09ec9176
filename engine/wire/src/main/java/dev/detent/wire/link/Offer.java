package dev.detent.wire.link;

import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;

/**
 * How a sender opens a link.
 *
 * @param peer the engine that it last sent to, or empty
 * @param peerStore the store that that had
 * @param confirmed the last message that it knows to have arrived
 * @param sent the last that may have. Those between the two are in doubt.
 * @param stamp that of the messages on this connection
 * @param reset whether an administrator has allowed the link to go on although its ends disagree
 */
public record Offer(
        String channel,
        String engine,
        String store,
        String peer,
        String peerStore,
        Milestone confirmed,
        Milestone sent,
        long stamp,
        boolean reset,
        LinkTerms terms) {

    public static Offer read(Decoder in) {
        return new Offer(
                in.text(),
                in.text(),
                in.text(),
                in.text(),
                in.text(),
                Milestone.read(in),
                Milestone.read(in),
                in.int64(),
                in.bool(),
                LinkTerms.read(in));
    }

    public void write(Encoder out) {
        confirmed.write(out.text(channel).text(engine).text(store).text(peer).text(peerStore));
        sent.write(out);
        terms.write(out.int64(stamp).bool(reset));
    }

    /** Whether a receiver that has lost nothing, and has heard from nobody else, can have come so far. */
    public boolean covers(Milestone reached) {
        return reached.equals(confirmed)
                || (reached.stamp() == sent.stamp()
                        && reached.sequence() > confirmed.sequence()
                        && reached.sequence() <= sent.sequence());
    }
}
