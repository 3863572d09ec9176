package dev.detent.core.admin;

import dev.detent.core.state.Catalog;
import dev.detent.core.state.MessageQueue;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Option;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gathers one page of the objects that match a name, in the order of their names. */
final class Listing {
    static final int PAGE_ROWS = 2000;

    /** Wide rows end a page sooner, since several administrators may each be holding one. */
    private static final int PAGE_BYTES = 2 << 20;

    private static final int VALUE_BYTES = 64;

    /** The number tells apart objects that have one name. */
    private record Key(String name, long number) {}

    private static final Comparator<Key> ORDER = Comparator.comparing(Key::name).thenComparingLong(Key::number);

    private final String prefix;
    private final boolean generic;
    private final Predicate<String> scope;
    private final @Nullable Key after;
    private final NavigableMap<Key, Supplier<Map<String, String>>> page = new TreeMap<>(ORDER);
    private boolean overflowed;

    Listing(AdminCommand command) {
        this(command, command.name());
    }

    Listing(AdminCommand command, String pattern) {
        this(command, pattern, name -> true);
    }

    /** A name that is out of scope is on no page, and in no place to resume at. */
    Listing(AdminCommand command, String pattern, Predicate<String> scope) {
        this.scope = scope;
        generic = pattern.endsWith("*");
        prefix = generic ? pattern.substring(0, pattern.length() - 1) : pattern;
        String resumeAt = command.attributes().get(Option.RESUME_AT);
        after = resumeAt == null ? null : keyOf(resumeAt);
    }

    /** The one name that can match, or null if many can. */
    @Nullable
    String onlyName() {
        return generic ? null : prefix;
    }

    /** No earlier name is on this page. */
    private String firstName() {
        return after == null ? prefix : after.name;
    }

    /** For names that are offered in order from {@link #firstName}: whether neither this nor any later can count. */
    private boolean endsBefore(String name) {
        return !matches(name) || (overflowed && name.compareTo(page.lastKey().name) > 0);
    }

    /** The row is made only if it is on this page. */
    void offer(String name, long number, Supplier<Map<String, String>> row) {
        if (!matches(name)) {
            return;
        }
        Key key = new Key(name, number);
        if ((after != null && ORDER.compare(key, after) <= 0) || !scope.test(name)) {
            return;
        }
        if (page.size() == PAGE_ROWS) {
            overflowed = true;
            if (ORDER.compare(key, page.lastKey()) > 0) {
                return;
            }
            page.pollLastEntry();
        }
        page.put(key, row);
    }

    void offerQueues(Catalog catalog, Function<MessageQueue, Map<String, String>> rowOf) {
        for (MessageQueue queue : catalog.queuesFrom(firstName())) {
            if (endsBefore(queue.name())) {
                return;
            }
            offer(queue.name(), queue.id(), () -> rowOf.apply(queue));
        }
    }

    AdminResult result() {
        List<Map<String, String>> rows = new ArrayList<>();
        long bytes = 0;
        for (Map.Entry<Key, Supplier<Map<String, String>>> next : page.entrySet()) {
            Map<String, String> row = next.getValue().get();
            rows.add(row);
            for (String value : row.values()) {
                bytes += VALUE_BYTES + value.length();
            }
            boolean isLast = rows.size() == page.size();
            if (isLast ? overflowed : bytes >= PAGE_BYTES) {
                return new AdminResult(rows, null, next.getKey().number + " " + next.getKey().name);
            }
        }
        return AdminResult.of(rows);
    }

    boolean matches(String name) {
        return generic ? name.startsWith(prefix) : name.equals(prefix);
    }

    private static Key keyOf(String resumeAt) {
        String[] parts = resumeAt.split(" ", 2);
        return new Key(parts[parts.length - 1], numberIn(parts[0]));
    }

    /** Reads a number from a {@link Option#RESUME_AT} that this engine gave out. */
    static long numberIn(String text) {
        try {
            return Long.parseUnsignedLong(text) & Long.MAX_VALUE;
        } catch (NumberFormatException e) {
            throw new Refusal(Refusal.Code.INVALID_REQUEST, Option.RESUME_AT + " is not from an earlier result");
        }
    }
}
