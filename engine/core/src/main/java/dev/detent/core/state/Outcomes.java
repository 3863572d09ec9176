package dev.detent.core.state;

import dev.detent.core.index.Footprint;
import dev.detent.core.journal.Change;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongAVLTreeSet;
import it.unimi.dsi.fastutil.longs.LongSortedSet;
import java.util.List;
import java.util.function.Consumer;

/** The clients that may come back, and which of their calls took effect without their having heard so. */
public final class Outcomes {
    private record Account(Change.Joined joined, LongSortedSet calls) {}

    private final Long2ObjectLinkedOpenHashMap<Account> accounts = new Long2ObjectLinkedOpenHashMap<>();

    private final Footprint footprint;

    Outcomes(Footprint footprint) {
        this.footprint = footprint;
    }

    void join(Change.Joined joined) {
        footprint.add(Footprint.Part.CLIENTS, Weights.ACCOUNT + Weights.of(joined.user()));
        accounts.put(joined.client(), new Account(joined, new LongAVLTreeSet()));
    }

    void complete(Change.Completed completed) {
        LongSortedSet calls = accounts.get(completed.client()).calls;
        int before = calls.size();
        while (!calls.isEmpty() && calls.firstLong() < completed.confirmedBelow()) {
            calls.remove(calls.firstLong());
        }
        calls.add(completed.call());
        footprint.add(Footprint.Part.CLIENTS, (long) (calls.size() - before) * Weights.SET_MEMBER);
    }

    void leave(long client) {
        Account gone = accounts.remove(client);
        if (gone != null) {
            footprint.add(
                    Footprint.Part.CLIENTS,
                    -Weights.ACCOUNT - Weights.of(gone.joined.user()) - (long) gone.calls.size() * Weights.SET_MEMBER);
        }
    }

    public List<Change.Joined> clients() {
        return accounts.values().stream().map(Account::joined).toList();
    }

    /** Not to be changed. */
    public LongSortedSet completedCalls(long client) {
        return accounts.get(client).calls;
    }

    void describe(Consumer<Change> records) {
        for (Account account : accounts.values()) {
            records.accept(account.joined);
            account.calls.forEach(call -> records.accept(new Change.Completed(account.joined.client(), call, 0)));
        }
    }
}
