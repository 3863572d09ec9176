package dev.detent.server.http;

import dev.detent.runtime.login.Sha256;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Random secrets that stand for something for a time. When there are too many, the one longest unused gives way. */
final class Tickets<T> {
    private static final int SECRET_BYTES = 32;

    private record Ticket<T>(T meaning, long issuedAt, long usedAt) {}

    private final int capacity;
    private final Duration idleLimit;
    private final Duration lifetime;
    private final LongSupplier nanoTime;
    private final SecureRandom random = new SecureRandom();

    /** By digest, so that the time of a look-up says nothing of a secret. */
    private final Map<String, Ticket<T>> tickets = new LinkedHashMap<>();

    Tickets(int capacity, Duration idleLimit, Duration lifetime, LongSupplier nanoTime) {
        this.capacity = capacity;
        this.idleLimit = idleLimit;
        this.lifetime = lifetime;
        this.nanoTime = nanoTime;
    }

    synchronized String issue(Function<String, T> meaningOfSecret) {
        if (tickets.size() == capacity) {
            tickets.remove(tickets.keySet().iterator().next());
        }
        byte[] bytes = new byte[SECRET_BYTES];
        random.nextBytes(bytes);
        String secret = Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
        long now = nanoTime.getAsLong();
        tickets.put(Sha256.hexOf(secret), new Ticket<>(meaningOfSecret.apply(secret), now, now));
        return secret;
    }

    /** Null if the secret is unknown, or its time is over. */
    synchronized @Nullable T use(String secret) {
        Ticket<T> ticket = remove(secret);
        if (ticket == null) {
            return null;
        }
        tickets.put(Sha256.hexOf(secret), new Ticket<>(ticket.meaning, ticket.issuedAt, nanoTime.getAsLong()));
        return ticket.meaning;
    }

    /** Uses it for the last time. */
    synchronized @Nullable T spend(String secret) {
        Ticket<T> ticket = remove(secret);
        return ticket == null ? null : ticket.meaning;
    }

    private @Nullable Ticket<T> remove(String secret) {
        Ticket<T> ticket = tickets.remove(Sha256.hexOf(secret));
        long now = nanoTime.getAsLong();
        return ticket != null && now - ticket.usedAt < idleLimit.toNanos() && now - ticket.issuedAt < lifetime.toNanos()
                ? ticket
                : null;
    }
}
