package dev.detent.server.cli;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Lines up rows of equal length. */
public final class Table {
    private static final int GAP = 2;

    /** One long name does not widen every row. */
    private static final int MAX_WIDTH = 48;

    private Table() {}

    /** Some of the attributes of an admin command's rows, under their names. */
    public static String of(List<String> columns, List<Map<String, String>> rows) {
        Stream<List<String>> cells = rows.stream()
                .map(row -> columns.stream()
                        .map(column -> row.getOrDefault(column, ""))
                        .toList());
        return of(Stream.concat(Stream.of(columns), cells).toList());
    }

    public static String of(List<List<String>> rows) {
        int[] widths = new int[rows.get(0).size()];
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(
                        widths[column], Math.min(MAX_WIDTH, cell(row, column).length()));
            }
        }
        return rows.stream().map(row -> line(row, widths)).collect(joining("\n"));
    }

    private static String line(List<String> row, int[] widths) {
        StringBuilder line = new StringBuilder();
        for (int column = 0; column < widths.length; column++) {
            String cell = cell(row, column);
            line.append(cell).append(" ".repeat(Math.max(0, widths[column] - cell.length()) + GAP));
        }
        return line.toString().stripTrailing();
    }

    private static String cell(List<String> row, int column) {
        return row.get(column).isEmpty() ? "-" : Text.line(row.get(column));
    }
}
