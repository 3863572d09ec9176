package dev.detent.wire.link;

import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;

/**
 * A receiver's answer to an {@link Offer}.
 *
 * @param reached the last message that it has. Nothing of an earlier connection can arrive any more.
 * @param forgiven the disagreement that a reset has overridden, or empty
 */
public record Acceptance(String engine, String store, Milestone reached, String forgiven, LinkTerms terms) {
    public static Acceptance read(Decoder in) {
        return new Acceptance(in.text(), in.text(), Milestone.read(in), in.text(), LinkTerms.read(in));
    }

    public void write(Encoder out) {
        reached.write(out.text(engine).text(store));
        terms.write(out.text(forgiven));
    }
}
