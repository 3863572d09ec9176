package dev.detent.core.index;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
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

    /** For each page, a key that is above all before it and not above its own. */
    private final LongArrayList floors = new LongArrayList(1);

    /** The page that the last search found, which the next one mostly wants too. */
    private int recent;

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
        Page page = pageWithRoom(key);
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
                int at = pageOf(page.key(slot));
                pages.remove(at).discard();
                floors.removeLong(at);
            }
        } else if (!isLast && page.capacity() > SMALL_PAGE && page.liveCount() <= page.capacity() / 4) {
            repack(pageOf(page.key(slot)), page.liveCount());
        }
    }

    void clear() {
        pages.forEach(Page::discard);
        floors.clear();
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

    private Page pageWithRoom(long key) {
        int last = pages.size() - 1;
        if (last < 0) {
            return addPage(key, SMALL_PAGE);
        }
        Page page = pages.get(last);
        if (page.size() < page.capacity()) {
            return page;
        }
        if (page.capacity() == FULL_PAGE && page.liveCount() > FULL_PAGE / 2) {
            return addPage(key, FULL_PAGE);
        }
        return repack(last, Math.min(FULL_PAGE, Math.max(SMALL_PAGE, page.liveCount() * 4)));
    }

    private Page addPage(long firstKey, int capacity) {
        Page page = new Page(layout.longColumns, layout.intColumns, capacity, footprint);
        pages.add(page);
        floors.add(firstKey);
        return page;
    }

    private Page repack(int at, int capacity) {
        pages.set(at, pages.get(at).repack(capacity));
        return pages.get(at);
    }

    /** The last page that starts at or below the key, or else the first. */
    private int pageOf(long key) {
        long[] starts = floors.elements();
        int last = floors.size() - 1;
        if (last <= 0 || key >= starts[last]) {
            return Math.max(0, last);
        }
        if (recent >= last || key < starts[recent] || key >= starts[recent + 1]) {
            int found = Arrays.binarySearch(starts, 0, last, key);
            recent = found >= 0 ? found : Math.max(0, -found - 2);
        }
        return recent;
    }
}
