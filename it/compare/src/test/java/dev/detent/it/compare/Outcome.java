package dev.detent.it.compare;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;

/** Puts a call's result into words that no provider's own classes enter. */
final class Outcome {
    interface Action {
        void run() throws Exception;
    }

    private Outcome() {}

    static String of(Callable<?> call) {
        try {
            return describe(call.call());
        } catch (Exception e) {
            Class<?> standard = e.getClass();
            while (!standard.getName().matches("(java|jakarta)\\..*")) {
                standard = standard.getSuperclass();
            }
            return standard.getName();
        }
    }

    static String ofDoing(Action action) {
        return of(() -> {
            action.run();
            return "done";
        });
    }

    private static String describe(Object value) {
        if (value instanceof byte[] bytes) {
            return Arrays.toString(bytes);
        }
        if (value instanceof Map<?, ?> map) {
            Map<Object, String> sorted = new TreeMap<>();
            map.forEach((name, item) -> sorted.put(name, describe(item)));
            return sorted.toString();
        }
        return value == null ? "null" : value.getClass().getSimpleName() + " " + value;
    }
}
