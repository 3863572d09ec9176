package dev.detent.bench.client.round;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;

/** The parameters that a workload takes, with their values. */
public record Shape(Map<Parameter, Integer> values) implements Serializable {
    public static final Shape NONE = new Shape(Map.of());

    public Shape {
        values = Map.copyOf(values);
        values.forEach((parameter, value) -> {
            if (value < parameter.least) {
                throw new IllegalArgumentException("--" + parameter + " must be at least " + parameter.least);
            }
        });
    }

    public static Shape of(Parameter parameter, int value) {
        return NONE.with(parameter, value);
    }

    public static Shape flow(int producers, int consumers, int size) {
        return of(Parameter.PRODUCERS, producers)
                .with(Parameter.CONSUMERS, consumers)
                .with(Parameter.SIZE, size)
                .with(Parameter.WINDOW, 20_000);
    }

    public static Shape transacted(int producers, int consumers, int size) {
        return flow(producers, consumers, size).with(Parameter.BATCH, 100);
    }

    public Shape with(Parameter parameter, int value) {
        Map<Parameter, Integer> changed = new HashMap<>(values);
        changed.put(parameter, value);
        return new Shape(changed);
    }

    /** Takes the other's values, for the parameters that both have. */
    public Shape overriddenBy(Shape other) {
        Map<Parameter, Integer> changed = new HashMap<>(values);
        changed.replaceAll(other.values::getOrDefault);
        return new Shape(changed);
    }

    public boolean has(Parameter parameter) {
        return values.containsKey(parameter);
    }

    /** A parameter that the workload does not take has its least value. */
    public int get(Parameter parameter) {
        return values.getOrDefault(parameter, parameter.least);
    }

    /** As in {@code " size=64 consumers=8"}. */
    public String differencesFrom(Shape base) {
        return values.keySet().stream()
                .sorted()
                .filter(parameter -> get(parameter) != base.get(parameter))
                .map(parameter -> " " + parameter + "=" + get(parameter))
                .collect(joining());
    }
}
