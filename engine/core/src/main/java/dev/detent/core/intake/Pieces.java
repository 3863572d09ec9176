package dev.detent.core.intake;

import dev.detent.wire.Refusal;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import org.jspecify.annotations.Nullable;

/** The later parts of a large message, stored as they arrive and waiting for the send that they belong to. */
public final class Pieces {
    private final Intake intake;
    private final LongList numbers = new LongArrayList(0);
    private long bytes;
    private boolean persistent;
    private @Nullable Refusal refusal;

    public Pieces(Intake intake) {
        this.intake = intake;
    }

    /** A refusal is kept for the send, since a piece has no answer of its own. */
    public void add(byte[] piece, boolean isPersistent) {
        if (refusal != null) {
            return;
        }
        if (!numbers.isEmpty() && isPersistent != persistent) {
            throw new Refusal(Refusal.Code.PROTOCOL, "the pieces of a message differ in persistence");
        }
        try {
            intake.checkSize(bytes + piece.length);
            addWhateverTheSize(piece, isPersistent);
        } catch (Refusal e) {
            discard();
            refusal = e;
        }
    }

    void addWhateverTheSize(byte[] piece, boolean isPersistent) {
        numbers.add(intake.storePiece(piece, numbers.size(), isPersistent));
        persistent = isPersistent;
        bytes += piece.length;
    }

    /** Refuses a message whose pieces were refused, or do not suit it. */
    void check(boolean isPersistent) {
        if (refusal != null) {
            throw refusal;
        }
        if (!numbers.isEmpty() && isPersistent != persistent) {
            throw new Refusal(Refusal.Code.PROTOCOL, "a message and its pieces differ in persistence");
        }
    }

    long bytes() {
        return bytes;
    }

    /** Hands the pieces over to a message. */
    LongList take() {
        LongList taken = numbers.isEmpty() ? LongList.of() : new LongArrayList(numbers);
        numbers.clear();
        bytes = 0;
        refusal = null;
        return taken;
    }

    public void discard() {
        take().forEach(number -> intake.forget(number, persistent));
    }
}
