package dev.detent.core.body;

import dev.detent.core.index.Backlog;
import dev.detent.core.index.Entry;
import dev.detent.core.index.MessageIndex;
import dev.detent.core.index.StoredMessage;
import dev.detent.core.journal.DamagedBodyException;
import dev.detent.core.journal.Journal;
import dev.detent.core.journal.Storage;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** Brings bodies back from the log, one bounded read at a time, without making the owner wait. */
public final class BodyLoader {
    static final int READ_BYTES = 1 << 20;

    private static final int READ_AHEAD_ENTRIES = 1024;

    private record Load(Supplier<LongList> wanted, Runnable then) {}

    private final MessageIndex messages;
    private final Storage storage;
    private final LongFunction<String> holders;
    private final Queue<Load> waiting = new ArrayDeque<>();
    private boolean reading;

    /** {@code holders} says where a message is, should it turn out to be damaged. */
    public BodyLoader(MessageIndex messages, Storage storage, LongFunction<String> holders) {
        this.holders = holders;
        this.messages = messages;
        this.storage = storage;
    }

    /** Loads the body of the entry at a key, and of some that follow it. They are in memory while {@code then} runs. */
    public void loadFrom(Backlog backlog, long key, Runnable then) {
        load(() -> readAhead(backlog, key), then);
    }

    public void load(long message, Runnable then) {
        load(() -> LongList.of(message), then);
    }

    /** Loads the first of these messages, and as many of the rest as make one read. */
    public void loadSome(Supplier<LongStream> numbers, Runnable then) {
        load(() -> firstRead(numbers.get().limit(READ_AHEAD_ENTRIES).toArray()), then);
    }

    private LongList firstRead(long[] numbers) {
        LongList wanted = new LongArrayList();
        long bytes = 0;
        for (int i = 0; i < numbers.length && bytes < READ_BYTES; i++) {
            wanted.add(numbers[i]);
            bytes += messages.get(numbers[i]).length();
        }
        return wanted;
    }

    void load(Supplier<LongList> wanted, Runnable then) {
        waiting.add(new Load(wanted, then));
        readNext();
    }

    private LongList readAhead(Backlog backlog, long key) {
        LongList wanted = new LongArrayList();
        long bytes = 0;
        Entry entry = backlog.ceiling(key);
        for (int left = READ_AHEAD_ENTRIES; entry != null && left > 0 && bytes < READ_BYTES; left--) {
            if (entry.key() == key || entry.isAvailable()) {
                wanted.add(entry.message());
                bytes += messages.get(entry.message()).length();
            }
            entry = backlog.ceiling(entry.key() + 1);
        }
        return wanted;
    }

    private void readNext() {
        Load load = reading ? null : waiting.poll();
        if (load == null) {
            return;
        }
        LongList numbers = new LongArrayList();
        LongList positions = new LongArrayList();
        IntArrayList lengths = new IntArrayList();
        // These may be evicted during the read. Two loads could then take each other's bodies away for ever.
        Long2ObjectMap<byte[]> bodies = new Long2ObjectOpenHashMap<>();
        for (long number : load.wanted.get()) {
            StoredMessage message = messages.find(number);
            byte[] body = message == null ? null : message.cachedBody();
            if (body != null) {
                bodies.put(number, body);
            } else if (message != null) {
                numbers.add(number);
                positions.add(message.position());
                lengths.add(Journal.storedLength(message.length()));
            }
        }
        reading = true;
        storage.read(positions.toLongArray(), lengths.toIntArray(), stored -> {
            for (int i = 0; i < numbers.size(); i++) {
                bodies.put(numbers.getLong(i), bodyOf(numbers.getLong(i), stored.get(i), positions.getLong(i)));
            }
            bodies.forEach(this::cache);
            reading = false;
            load.then.run();
            readNext();
        });
    }

    private byte[] bodyOf(long number, byte[] stored, long position) {
        try {
            return Journal.bodyOf(stored, position);
        } catch (DamagedBodyException damage) {
            throw new DamagedBodyException(damage, holders.apply(number));
        }
    }

    private void cache(long number, byte[] body) {
        StoredMessage message = messages.find(number);
        if (message != null) {
            messages.cache(message, body);
        }
    }
}
