package dev.detent.core.index;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Rows of primitives, added in rising order of key and removed in any order. Memory follows the live rows, and a
 * snapshot takes one step a page.
 *
 * @param <R> the view of a row, valid until the next {@link #append} or {@link #remove}
 */
final class RowTable<R> {
    private static final int FULL_PAGE = 1024;
    private static final int SMALL_PAGE = 8;

    /** The columns of a table, and how to view a row. */
    record Layout<R>(int longColumns, int intColumns, View<R> view) {}

    interface View<R> {
        R of(Page page, int slot);
    }

    private final Layout<R> layout;
    private final Footprint footprint;
    /** Only the last can be empty. */
    private final List<Page> pages = new ArrayList<>(1);

    private long lastKey = -1;
    private int size;

    RowTable(Layout<R> layout, Footprint footprint) {
        this.layout = layout;
        this.footprint = footprint;
    }

    /** Adds a row, all of whose columns the caller must set. */
    R append(long key) {
        if (key <= lastKey) {
            throw new IllegalStateException("Key " + key + " does not follow " + lastKey);
        }
        Page page = pageWithRoom();
        lastKey = key;
        size++;
        return layout.view.of(page, page.append(key));
    }

    @Nullable
    R find(long key) {
        if (size == 0) {
            return null;
        }
        Page page = pages.get(pageOf(key));
        int slot = page.ceiling(key);
        return slot >= 0 && page.key(slot) == key ? layout.view.of(page, slot) : null;
    }

    /** The first row whose key is at least this. */
    @Nullable
    R ceiling(long key) {
        if (size == 0 || key > lastKey) {
            return null;
        }
        for (int at = pageOf(key); at < pages.size(); at++) {
            Page page = pages.get(at);
            int slot = page.ceiling(key);
            if (slot >= 0) {
                return layout.view.of(page, slot);
            }
        }
        return null;
    }

    /** The first row with an attachment whose key is at least this. */
    @Nullable
    R attachedCeiling(long key) {
        for (int at = pageOf(key); at < pages.size(); at++) {
            Page page = pages.get(at);
            int first = page.hasAttachments() ? page.ceiling(key) : -1;
            for (int slot = first; slot >= 0; slot = page.nextLive(slot + 1)) {
                if (page.attachment(slot) != null) {
                    return layout.view.of(page, slot);
                }
            }
        }
        return null;
    }

    void remove(Page page, int slot) {
        page.remove(slot);
        size--;
        boolean isLast = page == pages.get(pages.size() - 1);
        if (page.liveCount() == 0) {
            if (isLast && page.capacity() <= SMALL_PAGE) {
                page.rewind(); // A shallow queue fills and empties all the time.
            } else {
                footprint.add(-pages.remove(pageOf(page.key(slot))).bytes());
            }
        } else if (!isLast && page.capacity() > SMALL_PAGE && page.liveCount() <= page.capacity() / 4) {
            repack(pageOf(page.key(slot)), page.liveCount());
        }
    }

    void clear() {
        pages.forEach(page -> footprint.add(-page.bytes()));
        pages.clear();
        size = 0;
    }

    int size() {
        return size;
    }

    /** Returns the rows as they are now, then null, for any one thread to read later. */
    Supplier<@Nullable R> freeze() {
        List<Page> frozen = pages.stream().map(Page::freeze).toList();
        return new Supplier<>() {
            private int at;
            private int slot = -1;

            @Override
            public @Nullable R get() {
                for (; at < frozen.size(); at++) {
                    slot = frozen.get(at).nextLive(slot + 1);
                    if (slot >= 0) {
                        return layout.view.of(frozen.get(at), slot);
                    }
                }
                return null;
            }
        };
    }

    private Page pageWithRoom() {
        int last = pages.size() - 1;
        if (last < 0) {
            return addPage(SMALL_PAGE);
        }
        Page page = pages.get(last);
        if (page.size() < page.capacity()) {
            return page;
        }
        if (page.capacity() == FULL_PAGE && page.liveCount() > FULL_PAGE / 2) {
            return addPage(FULL_PAGE);
        }
        return repack(last, Math.min(FULL_PAGE, Math.max(SMALL_PAGE, page.liveCount() * 4)));
    }

    private Page addPage(int capacity) {
        Page page = new Page(layout.longColumns, layout.intColumns, capacity);
        pages.add(page);
        footprint.add(page.bytes());
        return page;
    }

    private Page repack(int at, int capacity) {
        Page packed = pages.get(at).repack(capacity);
        footprint.add(packed.bytes() - pages.set(at, packed).bytes());
        return packed;
    }

    /** The last page that starts at or below the key, or else the first. */
    private int pageOf(long key) {
        int low = 0;
        int high = pages.size() - 1;
        if (high > 0 && pages.get(high).size() == 0) {
            high--;
        }
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (pages.get(middle).key(0) <= key) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
