package dev.detent.core.delivery;

import dev.detent.core.body.BodyLoader;
import dev.detent.core.index.Entry;
import dev.detent.core.index.MessageIndex;
import dev.detent.core.search.Indexes;
import dev.detent.core.search.Search;
import dev.detent.core.selector.Selector;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.statistics.Meter;
import dev.detent.core.statistics.Statistics;
import dev.detent.core.statistics.Usage.Event;
import dev.detent.core.statistics.UsageTable;
import dev.detent.wire.Parcel;
import dev.detent.wire.message.EncodedMessage;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads a queue a page at a time, and keeps nothing between pages. */
public final class Browser {
    /** Where to go on from after the last page. */
    public static final long END = Long.MAX_VALUE;

    private static final int ENTRIES_PER_PAGE = 4096;
    private static final int MESSAGES_PER_PAGE = 256;
    private static final int BYTES_PER_PAGE = 128 * 1024;

    /** Receives one page, which may be empty without being the last. */
    public interface PageSink {
        void add(Parcel parcel);

        void end(long next);

        /** Passes on only headers and properties. */
        default PageSink withoutBodies() {
            PageSink whole = this;
            return new PageSink() {
                @Override
                public void add(Parcel parcel) {
                    int kept = new EncodedMessage(parcel.message()).dataOffset();
                    whole.add(new Parcel(
                            parcel.key(),
                            parcel.deliveryCount(),
                            parcel.moreBytes() + parcel.message().length - kept,
                            Arrays.copyOf(parcel.message(), kept)));
                }

                @Override
                public void end(long next) {
                    whole.end(next);
                }
            };
        }
    }

    /** Receives one piece of a large message, or null if the message has gone. */
    public interface PieceSink {
        void accept(byte @Nullable [] piece);
    }

    private final Ledger ledger;
    private final BodyLoader loader;
    private final Indexes indexes;
    private final Statistics statistics;

    public Browser(Ledger ledger, BodyLoader loader, Indexes indexes, Statistics statistics) {
        this.statistics = statistics;
        this.indexes = indexes;
        this.ledger = ledger;
        this.loader = loader;
    }

    public void browse(
            UsageTable.Line<String> application,
            MessageQueue queue,
            @Nullable Selector selector,
            long from,
            PageSink page) {
        if (queue.isDeleted()) {
            page.end(END); // It went while a body was being read.
            return;
        }
        Search search = indexes.open(queue, selector, Search.Waiter.NONE);
        Meter meter = statistics.open(queue, application, selector);
        int found = 0;
        long bytes = 0;
        Entry entry = search.ceiling(from);
        for (int work = 0; entry != null && work < ENTRIES_PER_PAGE; work += search.weight()) {
            long key = entry.key();
            if (found == MESSAGES_PER_PAGE || bytes >= BYTES_PER_PAGE) {
                break;
            }
            if (isVisible(entry)) {
                byte[] body = ledger.state().messages().cachedBodyOf(entry);
                if (body == null && work > 0) {
                    break; // Answering between reads keeps a long search within each call's deadline.
                }
                if (body == null) {
                    search.load(key, () -> browse(application, queue, selector, key, page));
                    search.close();
                    meter.close();
                    return;
                }
                boolean matches =
                        selector == null || selector.matches(new EncodedMessage(body), entry.deliveries() + 1);
                meter.examined(matches);
                if (matches) {
                    page.add(ledger.state().messages().parcel(entry, entry.deliveries() + 1, body, false));
                    found++;
                    bytes += body.length;
                }
            }
            entry = search.ceiling(key + 1);
        }
        int empty = found == 0 && entry == null && from != END ? 1 : 0;
        meter.asked(search, found + empty);
        meter.add(Event.BROWSING_GET, found + empty);
        meter.add(Event.EMPTY_GET, empty);
        meter.close();
        search.close();
        page.end(entry == null ? END : entry.key());
    }

    public void fetch(MessageQueue queue, long key, int index, PieceSink sink) {
        MessageIndex messages = ledger.state().messages();
        Entry entry = queue.backlog().find(key);
        LongList pieces = entry == null ? LongList.of() : messages.piecesOf(entry.message());
        if (index >= pieces.size()) {
            sink.accept(null);
            return;
        }
        byte[] piece = messages.get(pieces.getLong(index)).cachedBody();
        if (piece == null) {
            loader.load(pieces.getLong(index), () -> fetch(queue, key, index, sink));
        } else {
            sink.accept(piece);
        }
    }

    /** A delivery delay hides a message. A back-off does not. */
    private boolean isVisible(Entry entry) {
        return !entry.isHeld() && !ledger.hasLapsed(entry) && !(entry.isDelayed() && entry.deliveries() == 0);
    }
}
