package dev.detent.bench.client.message;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Named values of the common types, which go with a body. The numbers differ from message to message. */
public final class Fields {
    private final String[] names;

    public Fields(int count) {
        names = IntStream.range(0, count).mapToObj(field -> "field" + field).toArray(String[]::new);
    }

    int count() {
        return names.length;
    }

    String name(int field) {
        return names[field];
    }

    Object value(int field, byte[] body) {
        int number = Bodies.sequence(body) + field;
        return switch (field % 4) {
            case 0 -> Integer.valueOf(number);
            case 1 -> Long.valueOf((long) number << 20);
            case 2 -> Double.valueOf(number / 4.0);
            default -> names[field];
        };
    }

    public void check(int field, byte[] body, @Nullable Object found) {
        if (!value(field, body).equals(found)) {
            throw new IllegalStateException(names[field] + " of message " + Bodies.sequence(body) + " is " + found);
        }
    }
}
