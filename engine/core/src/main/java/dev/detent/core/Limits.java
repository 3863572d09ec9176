package dev.detent.core;

import dev.detent.wire.Refusal;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Setting;
import dev.detent.wire.settings.Settings;

/** The bounds that the core enforces. */
public record Limits(
        long indexBytes,
        long cacheBytes,
        int messageBytes,
        int destinations,
        int connections,
        int sessions,
        int consumers,
        int transactionSends) {

    public static Limits of(Settings settings, long heapBytes) {
        long share = heapBytes / 100 * settings.get(Registry.HEAP_SHARE);
        long cache = Math.min(settings.get(Registry.CACHE_SIZE), share / 8);
        return new Limits(
                share - cache,
                cache,
                settings.get(Registry.MAX_MESSAGE_SIZE),
                settings.get(Registry.MAX_DESTINATIONS),
                settings.get(Registry.MAX_CONNECTIONS),
                settings.get(Registry.MAX_SESSIONS),
                settings.get(Registry.MAX_CONSUMERS),
                settings.get(Registry.MAX_TRANSACTION_SENDS));
    }

    /** Refuses one more of something that has reached its limit. */
    static void checkRoom(long count, int limit, String what, Setting<?> setting) {
        if (count >= limit) {
            throw new Refusal(
                    Refusal.Code.LIMIT, "The limit of " + limit + " " + what + " is reached (" + setting.name() + ")");
        }
    }
}
