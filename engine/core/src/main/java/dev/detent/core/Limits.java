package dev.detent.core;

import dev.detent.wire.Refusal;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Setting;
import dev.detent.wire.settings.Settings;

/** The bounds that the core enforces. */
public record Limits(Settings settings, long indexBytes, long cacheBytes) {
    /** For frames and batches on their way, and bodies that are waiting to leave the cache. */
    private static final long BUFFER_BYTES = 16 << 20;

    public static Limits of(Settings settings, long heapBytes) {
        long share = heapBytes / 100 * settings.get(Registry.HEAP_SHARE);
        long cache = Math.min(settings.get(Registry.CACHE_SIZE), share / 16);
        long buffers = Math.min(BUFFER_BYTES, share / 2);
        return new Limits(settings, share - cache - buffers, cache);
    }

    /** Refuses one more of something that has reached its limit. */
    public void checkRoom(long count, Setting<Integer> setting, String what) {
        int limit = settings.get(setting);
        if (count >= limit) {
            throw new Refusal(
                    Refusal.Code.LIMIT, "The limit of " + limit + " " + what + " is reached (" + setting.name() + ")");
        }
    }
}
