package dev.detent.runtime.login;

import dev.detent.wire.Logbook;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.text.Normalizer;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Counts failed logins, and blocks those who guess. It counts for a user at an address, and for an address, but never
 * for a user alone, which would let anybody lock that user out. It counts <em>different</em> logins, so an application
 * that repeats a stale password blocks nobody.
 */
public final class FailedLogins {
    private static final Logbook LOG = Logbook.of(FailedLogins.class);
    static final int MAX_ENTRIES = 20_000;
    private static final int USERS_FOR_ADDRESS = 10;
    private static final int NAME_CHARS = 128;
    private static final Pattern INSIGNIFICANT = Pattern.compile("[\\p{C}\\p{Z}]");

    /** Without a user, it stands for the whole address. */
    public record Source(String address, @Nullable String user) {
        /** A directory takes many spellings for one name, and they must not each have their own tries. */
        public static Source of(String address, String user) {
            String plain = INSIGNIFICANT
                    .matcher(Normalizer.normalize(user, Normalizer.Form.NFKC))
                    .replaceAll("")
                    .toLowerCase(Locale.ROOT);
            return new Source(Origins.of(address), plain.substring(0, Math.min(plain.length(), NAME_CHARS)));
        }

        Source whole() {
            return new Source(address, null);
        }
    }

    private static final class Count {
        final LongSet logins = new LongOpenHashSet(1);
        long until;
        boolean announced;
    }

    private final int allowed;
    private final long periodMillis;
    private final LongSupplier clock;

    /** In the order of their last strikes. */
    private final Map<Source, Count> counts = new LinkedHashMap<>();

    /** Who has logged in. A block of the whole address spares them. */
    private final Set<Source> familiar = new LinkedHashSet<>();

    public FailedLogins(Settings settings, LongSupplier engineTime) {
        this.allowed = settings.get(Registry.LOGIN_FAILURES);
        this.periodMillis = settings.get(Registry.LOGIN_BLOCK).toMillis();
        this.clock = engineTime;
    }

    /** The milliseconds until a login, known by its fingerprint, may be checked. 0 if it may now. */
    public long waitFor(Source source, long login) {
        return Math.max(blockOf(source, login), familiar.contains(source) ? 0 : blockOf(source.whole(), login));
    }

    /** How little a source deserves the next check: 0 for one that has logged in before, and has not failed. */
    public int suspicionOf(Source source) {
        return strikesOf(source) + (familiar.contains(source) ? 0 : 1 + strikesOf(source.whole()));
    }

    /** A login counts against its user until it proves right, so guesses gain nothing by coming all at once. */
    public void tried(Source source, long login) {
        strike(source, login);
    }

    public void failed(Source source, long login) {
        for (Source struck : List.of(source, source.whole())) {
            Count count = strike(struck, login);
            if (blocks(struck, count) && !count.announced) {
                count.announced = true;
                LOG.write(
                        "DET4110W",
                        "Too many logins have failed, so those from " + struck.address
                                + (struck.user == null ? "" : " as " + struck.user) + " are blocked for "
                                + periodMillis / 1000 + " s");
            }
        }
    }

    /** The other strikes stay, or an application's reconnections would give a guesser beside it new tries. */
    public void succeeded(Source source, long login) {
        for (Source struck : List.of(source, source.whole())) {
            Count count = counts.get(struck);
            if (count != null && count.logins.remove(login) && count.logins.isEmpty()) {
                counts.remove(struck);
            }
        }
        familiar.remove(source);
        familiar.add(source);
        dropEldestIfFull(familiar);
    }

    /** A row for each block at the addresses. */
    public List<Map<String, String>> blocks(Predicate<String> addresses, int most) {
        return counts.entrySet().stream()
                .filter(entry -> blocks(entry.getKey(), entry.getValue()) && addresses.test(entry.getKey().address))
                .limit(most)
                .map(entry -> rowOf(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** Forgets the failures at the addresses, and returns whether there were any. */
    public boolean lift(Predicate<String> addresses) {
        return counts.keySet().removeIf(source -> addresses.test(source.address));
    }

    private Map<String, String> rowOf(Source source, Count count) {
        Map<String, String> row = new LinkedHashMap<>();
        row.put("ADDRESS", source.address);
        row.put("USER", source.user == null ? "*" : source.user);
        row.put("FAILURES", String.valueOf(count.logins.size()));
        row.put("SECONDS", String.valueOf((count.until - clock.getAsLong() + 999) / 1000));
        return row;
    }

    private Count strike(Source source, long login) {
        Count count = live(source);
        if (count == null) {
            count = new Count();
        }
        if (count.logins.size() < limitOf(source) && count.logins.add(login)) {
            if (count.logins.size() == 1 || count.logins.size() == limitOf(source)) {
                count.until = clock.getAsLong() + periodMillis;
            }
            counts.remove(source);
            counts.put(source, count);
            dropEldestIfFull(counts.keySet());
        }
        return count;
    }

    /** A login that has been counted already is no new guess. */
    private long blockOf(Source source, long login) {
        Count count = counts.get(source);
        return count != null && blocks(source, count) && !count.logins.contains(login)
                ? count.until - clock.getAsLong()
                : 0;
    }

    private boolean blocks(Source source, Count count) {
        return count.logins.size() >= limitOf(source) && count.until > clock.getAsLong();
    }

    private int strikesOf(Source source) {
        Count count = live(source);
        return count == null ? 0 : count.logins.size();
    }

    private @Nullable Count live(Source source) {
        Count count = counts.get(source);
        return count != null && count.until > clock.getAsLong() ? count : null;
    }

    private int limitOf(Source source) {
        return source.user == null ? allowed * USERS_FOR_ADDRESS : allowed;
    }

    private static void dropEldestIfFull(Set<Source> table) {
        if (table.size() > MAX_ENTRIES) {
            table.remove(table.iterator().next());
        }
    }
}
