package dev.detent.core.body;

import dev.detent.core.index.MessageIndex;
import dev.detent.core.index.StoredMessage;
import dev.detent.core.journal.Change;
import dev.detent.core.state.Ledger;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Objects;

/** Empties segments that a few stragglers keep alive, by copying those bodies to the end of the log. */
public final class Compactor {
    private static final int ROWS_PER_STEP = 16 * 1024;

    private final Ledger ledger;
    private final MessageIndex messages;
    private final BodyLoader loader;
    private LongSet segments = LongSet.of();
    private long nextMessage;
    private boolean loading;

    public Compactor(Ledger ledger, BodyLoader loader) {
        this.ledger = ledger;
        this.messages = ledger.state().messages();
        this.loader = loader;
    }

    public boolean isIdle() {
        return segments.isEmpty();
    }

    public void start(LongSet segments) {
        this.segments = segments;
        this.nextMessage = 0;
    }

    public boolean hasWork() {
        return !isIdle() && !loading;
    }

    public void step() {
        if (!hasWork()) {
            return;
        }
        LongList stragglers = new LongArrayList();
        long bytes = 0;
        StoredMessage message = messages.ceiling(nextMessage);
        for (int left = ROWS_PER_STEP; message != null && left > 0 && bytes < BodyLoader.READ_BYTES; left--) {
            if (message.position() != StoredMessage.NOWHERE
                    && segments.contains(MessageIndex.segmentOf(message.position()))) {
                stragglers.add(message.number());
                bytes += message.length();
            }
            nextMessage = message.number() + 1;
            message = messages.ceiling(nextMessage);
        }
        if (!stragglers.isEmpty()) {
            loading = true;
            loader.load(() -> stragglers, () -> move(stragglers));
        } else if (message == null) {
            segments = LongSet.of();
        }
    }

    private void move(LongList stragglers) {
        loading = false;
        for (long number : stragglers) {
            StoredMessage message = messages.find(number);
            if (message != null) {
                long position = ledger.journal().writeBody(Objects.requireNonNull(message.cachedBody()));
                ledger.record(new Change.Moved(number, position), message.isDurable());
            }
        }
    }
}
