package dev.detent.bridge;

import dev.detent.bridge.config.RouteSpec;
import dev.detent.bridge.state.Count;
import dev.detent.bridge.state.Counts;
import dev.detent.server.cli.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The table of counts. */
final class Report {
    private Report() {}

    /** Has a row for each route that is named, and for any other that has ever moved a message. */
    static String of(List<RouteSpec> routes, Map<String, Counts> totals, UnaryOperator<String> stateOf) {
        SortedMap<String, Counts> all = new TreeMap<>(totals);
        routes.forEach(route -> all.putIfAbsent(route.name(), new Counts()));
        List<List<String>> rows = new ArrayList<>();
        rows.add(row("ROUTE", Stream.of(Count.values()), "STATE"));
        all.forEach((route, counts) ->
                rows.add(row(route, Stream.of(Count.values()).map(counts::get), stateOf.apply(route))));
        return Table.of(rows);
    }

    private static List<String> row(String first, Stream<?> middle, String last) {
        return Stream.of(Stream.of(first), middle.map(String::valueOf), Stream.of(last))
                .flatMap(cells -> cells)
                .toList();
    }
}
