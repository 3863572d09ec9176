package dev.detent.jms.protocol;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Things that frames name by number. A number comes round again only after all the others, and when it is free. */
final class Numbered<T> {
    private final Map<Integer, T> items = new LinkedHashMap<>();
    private int last;

    T add(IntFunction<T> maker) {
        do {
            last = last % Integer.MAX_VALUE + 1;
        } while (items.containsKey(last));
        T item = maker.apply(last);
        items.put(last, item);
        return item;
    }

    @Nullable
    T get(int number) {
        return items.get(number);
    }

    void remove(int number) {
        items.remove(number);
    }

    int size() {
        return items.size();
    }

    List<T> snapshot() {
        return List.copyOf(items.values());
    }
}
