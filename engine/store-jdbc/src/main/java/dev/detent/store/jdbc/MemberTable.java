package dev.detent.store.jdbc;

import dev.detent.store.jdbc.sql.Options;
import dev.detent.store.jdbc.sql.Sql;
import dev.detent.store.shared.Member;
import dev.detent.store.shared.Member.Role;
import dev.detent.wire.Formats;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/**
 * The members table, as one member sees it. Each member counts up its row, and times the others' by its own clock. It is
 * for people and clients: ownership does not depend on it.
 */
final class MemberTable {
    private static final Duration FORGET_AFTER = Duration.ofHours(1);

    private record Entry(
            String id, String address, String voucher, long beats, long lagBytes, int highestFormat, long heardAt) {}

    private record View(String owner, long lagBytes, Map<String, Entry> others) {}

    /** New at each start, so that no copy of a folder or a setting can give two members one ID. */
    private final String self = HexFormat.of()
            .toHexDigits(UUID.randomUUID().getLeastSignificantBits())
            .substring(4);

    private final String address;
    private final Options options;
    private volatile String voucher = "";
    private volatile View view = new View("", -1, Map.of());
    private volatile BooleanSupplier owning = () -> false;
    private volatile long dueAt = System.nanoTime();

    MemberTable(String address, Options options) {
        this.address = address;
        this.options = options;
    }

    String self() {
        return self;
    }

    void setVoucher(String own) {
        voucher = own;
    }

    List<String> vouchers() {
        long now = System.nanoTime();
        return view.others.values().stream()
                .filter(other -> !isSilent(other, now, options.takeoverAfter()))
                .map(Entry::voucher)
                .toList();
    }

    void ownsWhile(BooleanSupplier condition) {
        owning = condition;
    }

    void exchangeIfDue(Sql sql, String owner, long lagBytes) throws SQLException {
        long now = System.nanoTime();
        if (now - dueAt < 0) {
            view = new View(owner, lagBytes, view.others);
            return;
        }
        if (!sql.update("UPDATE @members SET beats = beats + 1, lag_bytes = ? WHERE id = ?", lagBytes, self)) {
            sql.update(
                    "INSERT INTO @members (id, address, voucher, beats, lag_bytes, max_format) VALUES (?, ?, ?, 0, ?, ?)",
                    self,
                    address,
                    voucher,
                    lagBytes,
                    Formats.LEVEL);
        }
        List<Entry> entries = sql.query(
                "SELECT id, address, voucher, beats, lag_bytes, max_format FROM @members WHERE id <> ?",
                row -> keepIfSilent(new Entry(
                        row.getString(1),
                        Sql.text(row, 2),
                        Sql.text(row, 3),
                        row.getLong(4),
                        row.getLong(5),
                        row.getInt(6),
                        now)),
                self);
        for (Entry entry : entries) {
            if (isGone(entry, now)) {
                sql.update("DELETE FROM @members WHERE id = ? AND beats = ?", entry.id, entry.beats);
            }
        }
        view = new View(owner, lagBytes, entries.stream().collect(Collectors.toMap(Entry::id, entry -> entry)));
        dueAt = now + options.renewalInterval().toNanos();
    }

    private Entry keepIfSilent(Entry read) {
        Entry known = view.others.get(read.id);
        return known != null && known.beats == read.beats ? known : read;
    }

    /** A silent member with this one's address is its earlier life. */
    private boolean isGone(Entry entry, long now) {
        return isSilent(
                entry,
                now,
                !address.isEmpty() && entry.address.equals(address) ? options.takeoverAfter() : FORGET_AFTER);
    }

    private static boolean isSilent(Entry entry, long now, Duration time) {
        return now - entry.heardAt > time.toNanos();
    }

    void leave(Sql sql) throws SQLException {
        sql.update("DELETE FROM @members WHERE id = ?", self);
    }

    List<Member> members() {
        View seen = view;
        boolean active = owning.getAsBoolean();
        long now = System.nanoTime();
        List<Member> members = new ArrayList<>();
        members.add(new Member(
                self, address, active ? Role.ACTIVE : Role.STANDBY, active ? 0 : seen.lagBytes, Formats.LEVEL));
        for (Entry other : seen.others.values()) {
            if (isSilent(other, now, options.takeoverAfter())) {
                members.add(new Member(other.id, other.address, Role.ABSENT, -1, 0));
            } else {
                Role role = !active && other.id.equals(seen.owner) ? Role.ACTIVE : Role.STANDBY;
                members.add(new Member(other.id, other.address, role, other.lagBytes, other.highestFormat));
            }
        }
        members.sort(Comparator.comparing(Member::address).thenComparing(Member::id));
        return members;
    }
}
