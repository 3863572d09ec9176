package dev.detent.core;

import dev.detent.wire.Refusal;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Setting;
import dev.detent.wire.settings.Settings;

/**
 * The bounds that the core enforces.
 *
 * @param memoryBytes the limit of the {@link dev.detent.core.state.Memory} account
 * @param bufferBytes for frames on their way in and out
 */
public record Limits(Settings settings, long memoryBytes, long cacheBytes, long bufferBytes) {
    private static final long USUAL_BUFFER_BYTES = 16 << 20;

    /** An engine's own objects need some of this. */
    private static final long LEAST_MEMORY_BYTES = 512 << 10;

    public static Limits of(Settings settings, long heapBytes) {
        long share = heapBytes / 100 * settings.get(Registry.HEAP_SHARE);
        long cache = Math.min(settings.get(Registry.CACHE_SIZE), share / 16);
        long buffers = Math.min(Math.max(USUAL_BUFFER_BYTES, share / 16), share / 2);
        return new Limits(settings, Math.max(LEAST_MEMORY_BYTES, share - cache - buffers), cache, buffers);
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
