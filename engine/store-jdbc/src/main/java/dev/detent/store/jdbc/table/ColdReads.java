package dev.detent.store.jdbc.table;

import dev.detent.store.Log;
import dev.detent.store.Log.Extent;
import dev.detent.store.jdbc.sql.Sql;
import dev.detent.store.jdbc.sql.Tables;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** Reads extents with one statement for each cluster of them, which fetches just those parts of its rows. */
public final class ColdReads {
    /** To fetch this much in vain costs less than another round trip. */
    private static final int MAX_GAP_BYTES = 16 << 10;

    private static final int MAX_CLUSTER_BYTES = 4 << 20;
    private static final String ROWS = " FROM @log WHERE pos < ?"
            + " AND pos >= (SELECT MAX(pos) FROM @log WHERE pos <= ? AND pos > ?) AND pos > ? ORDER BY pos";

    private record Span(long from, long to) {}

    private ColdReads() {}

    public static List<byte[]> read(Sql sql, List<Extent> extents) throws SQLException, IOException {
        NavigableMap<Long, byte[]> pieces = new TreeMap<>();
        for (Span span : cluster(extents)) {
            for (long from = span.from; from < span.to; from += MAX_CLUSTER_BYTES) {
                fetch(sql, new Span(from, Math.min(span.to, from + MAX_CLUSTER_BYTES)))
                        .forEach(piece -> pieces.put(piece.getKey(), piece.getValue()));
            }
        }
        List<byte[]> results = new ArrayList<>();
        for (Extent extent : extents) {
            results.add(cut(pieces, extent, sql.tables()));
        }
        return results;
    }

    private static List<Span> cluster(List<Extent> extents) {
        Extent[] sorted = extents.toArray(Extent[]::new);
        Arrays.sort(sorted, Comparator.comparingLong(Extent::position));
        List<Span> spans = new ArrayList<>();
        for (Extent extent : sorted) {
            long end = extent.position() + extent.length();
            int last = spans.size() - 1;
            if (last >= 0 && extent.position() <= spans.get(last).to + MAX_GAP_BYTES) {
                spans.set(last, new Span(spans.get(last).from, Math.max(spans.get(last).to, end)));
            } else {
                spans.add(new Span(extent.position(), end));
            }
        }
        return spans;
    }

    /** Each row's share of a span, by the position of its first byte. */
    private static List<Map.Entry<Long, byte[]>> fetch(Sql sql, Span span) throws SQLException {
        long tooEarly = span.from - Row.MAX_BYTES;
        if (sql.dialect().hasLocators()) {
            return sql.query(
                    "SELECT pos, payload_bytes, payload" + ROWS,
                    row -> Map.entry(Math.max(span.from, row.getLong(1)), readLocator(row, span)),
                    span.to,
                    span.from,
                    tooEarly,
                    tooEarly);
        }
        return sql.query(
                "SELECT pos, SUBSTR(payload, CAST(GREATEST(? - pos, 0) + 1 AS INTEGER),"
                        + " CAST(? - GREATEST(pos, ?) AS INTEGER))" + ROWS,
                row -> Map.entry(
                        Math.max(span.from, row.getLong(1)), Objects.requireNonNullElse(row.getBytes(2), new byte[0])),
                span.from,
                span.to,
                span.from,
                span.to,
                span.from,
                tooEarly,
                tooEarly);
    }

    private static byte[] readLocator(ResultSet row, Span span) throws SQLException {
        long position = row.getLong(1);
        long offset = Math.max(0, span.from - position);
        long length = Math.min(row.getLong(2), span.to - position) - offset;
        if (length <= 0) {
            return new byte[0];
        }
        Blob payload = row.getBlob(3);
        try {
            return payload.getBytes(offset + 1, (int) length);
        } finally {
            payload.free();
        }
    }

    /** The array comes last, so that a wrong length does not get one. */
    private static byte[] cut(NavigableMap<Long, byte[]> pieces, Extent extent, Tables tables) throws IOException {
        List<ByteBuffer> parts = new ArrayList<>();
        long end = extent.position() + extent.length();
        for (long at = extent.position(); at < end; ) {
            Map.Entry<Long, byte[]> piece = pieces.floorEntry(at);
            if (piece == null || at - piece.getKey() >= piece.getValue().length) {
                throw new IOException("Position " + at + " of segment " + Log.segmentOf(at) + " is missing from "
                        + tables + ". Either another engine has taken over, or the store is damaged.");
            }
            int offset = (int) (at - piece.getKey());
            int length = (int) Math.min(end - at, piece.getValue().length - offset);
            parts.add(ByteBuffer.wrap(piece.getValue(), offset, length));
            at += length;
        }
        ByteBuffer bytes = ByteBuffer.allocate(extent.length());
        parts.forEach(bytes::put);
        return bytes.array();
    }
}
