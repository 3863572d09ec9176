package dev.detent.server.api;

import dev.detent.server.http.Problem;
import dev.detent.wire.Names;
import dev.detent.wire.admin.Quantities;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;

/** Filters, sorts and adds up rows as they pass, and keeps only those that may be on the page. */
final class RowPage {
    private static final int MAX_ROWS = 1000;
    private static final int MAX_SORTED = 20_000;

    private static final List<String> NAMES = List.of(
            "QUEUE",
            "SUB",
            "TOPIC",
            "TOPICSTR",
            "CHANNEL",
            "RQMNAME",
            "APPLTAG",
            "CLIENTID",
            "USERID",
            "CONNAME",
            "CONN",
            "XID",
            "MEMBER",
            "SETTING");

    /** Its place in the engine's order, which is by name, settles ties. */
    private record Candidate(long number, String text, long place, Map<String, String> row) {}

    private final String filter;
    private final boolean withSystem;
    private final String nonzero;
    private final String sort;
    private final long offset;
    private final long limit;
    private final Comparator<Candidate> order;
    private final Map<String, Long> sums = new LinkedHashMap<>();

    /** The last in order is at the head. */
    private final Queue<Candidate> kept;

    private long total;

    RowPage(Parameters given) {
        filter = given.text("filter", "").toLowerCase(Locale.ROOT);
        withSystem = given.flag("system", true);
        nonzero = given.has("nonzero") ? numeric(given.text("nonzero")) : "";
        boolean descends = given.text("sort", "").startsWith("-");
        sort = given.text("sort", "").substring(descends ? 1 : 0);
        if (!sort.matches("[A-Z0-9_]*")) {
            throw Problem.invalid("sort takes one key, in capitals, such as -CURDEPTH");
        }
        offset = given.number("offset", 0, Integer.MAX_VALUE, 0);
        limit = given.number("limit", 0, MAX_ROWS, 100);
        if (!sort.isEmpty() && offset + limit > MAX_SORTED) {
            throw Problem.invalid("A sorted listing ends after " + MAX_SORTED + " rows. Filter it, or reverse it");
        }
        Comparator<Candidate> rising =
                Comparator.comparingLong(Candidate::number).thenComparing(Candidate::text);
        order = (descends ? rising.reversed() : rising).thenComparingLong(Candidate::place);
        kept = new PriorityQueue<>(order.reversed());
        if (given.has("sum")) {
            for (String key : given.text("sum").split(",", -1)) {
                sums.put(numeric(key), 0L);
            }
        }
    }

    boolean keepsMany() {
        return !sort.isEmpty() && offset > MAX_ROWS;
    }

    void offer(Map<String, String> row) {
        if (!matches(row)) {
            return;
        }
        sums.replaceAll((key, sum) -> sum + numberIn(row, key));
        long place = total++;
        if (!sort.isEmpty()) {
            kept.add(candidate(row, place));
            if (kept.size() > offset + limit) {
                kept.remove();
            }
        } else if (place >= offset && place < offset + limit) {
            kept.add(new Candidate(0, "", place, row));
        }
    }

    List<Map<String, String>> rows() {
        return kept.stream()
                .sorted(order)
                .skip(sort.isEmpty() ? 0 : offset)
                .map(Candidate::row)
                .toList();
    }

    long total() {
        return total;
    }

    Map<String, Long> sums() {
        return sums;
    }

    /** A word such as {@code NOLIMIT} is above all numbers. */
    private Candidate candidate(Map<String, String> row, long place) {
        String text = row.getOrDefault(sort, "");
        return Quantities.typed(sort, text) instanceof Long number
                ? new Candidate(number, "", place, row)
                : new Candidate(text.isEmpty() ? Long.MIN_VALUE : Long.MAX_VALUE, text, place, row);
    }

    private boolean matches(Map<String, String> row) {
        return (nonzero.isEmpty() || numberIn(row, nonzero) != 0)
                && (withSystem || !isEmptySystemObject(row))
                && (filter.isEmpty()
                        || NAMES.stream()
                                .map(row::get)
                                .filter(Objects::nonNull)
                                .anyMatch(name -> name.toLowerCase(Locale.ROOT).contains(filter)));
    }

    private static boolean isEmptySystemObject(Map<String, String> row) {
        return row.values().iterator().next().startsWith("SYSTEM.") && numberIn(row, "CURDEPTH") == 0;
    }

    private static long numberIn(Map<String, String> row, String key) {
        return Quantities.typed(key, row.getOrDefault(key, "")) instanceof Long number ? number : 0;
    }

    private static String numeric(String key) {
        if (!Quantities.has(key)) {
            throw Problem.invalid("No row has a number under the key " + Names.cut(key, 64));
        }
        return key;
    }
}
