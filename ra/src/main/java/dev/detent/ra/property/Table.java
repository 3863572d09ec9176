package dev.detent.ra.property;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The rows of {@code table.txt}. */
final class Table {
    static final List<Row> ROWS = load();

    private Table() {}

    static Row row(BeanKind bean, String name) {
        return ROWS.stream()
                .filter(row -> row.beans().contains(bean) && row.names().contains(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The table has no " + name + " for the " + bean));
    }

    private static List<Row> load() {
        try (InputStream table = Table.class.getResourceAsStream("table.txt")) {
            return new String(table.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(Row::parse)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
