package dev.detent.metrics;

import dev.detent.wire.admin.Form;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The value of each series at one time. */
final class Readings {
    /** @param labels their values, in the order of the metric's source */
    record Series(Metric metric, List<String> labels) {}

    final Map<Series, Double> values = new HashMap<>();

    void put(Metric metric, double value, String... labels) {
        values.put(new Series(metric, List.of(labels)), value);
    }

    void put(Metric metric, long count, String... labels) {
        put(metric, (double) count, labels);
    }

    void put(Metric metric, boolean flag, String... labels) {
        put(metric, flag ? 1 : 0, labels);
    }

    /** Takes each figure that the row has. */
    void putRow(Metric.Source source, Map<String, String> row, String... labels) {
        for (Metric metric : Metric.from(source)) {
            switch (row.getOrDefault(metric.key, "")) {
                case "" -> {}
                case Form.YES -> put(metric, true, labels);
                case Form.NO -> put(metric, false, labels);
                default -> put(metric, numberIn(row, metric.key), labels);
            }
        }
    }

    static double numberIn(Map<String, String> row, String key) {
        return Double.parseDouble(row.getOrDefault(key, "0"));
    }
}
