package dev.detent.bench.client.flow;

import dev.detent.bench.client.message.Content;
import dev.detent.bench.client.message.Contents;
import dev.detent.bench.client.message.Fields;
import dev.detent.bench.client.message.Texts;
import dev.detent.bench.client.round.Parameter;
import dev.detent.bench.client.round.Shape;
import org.jspecify.annotations.Nullable;

/** The kinds of {@link Content}. */
public enum MessageForm {
    BYTES,
    TEXT,
    MAP,
    STREAM,
    OBJECT,
    PROPERTIES,
    /** Bytes, with the number of the consumer whose turn it is, which selects it by equality. */
    KEYED,
    /** The same with a selector that no index serves. */
    RANGED;

    public static final String KEY = "account";

    Content content(Shape shape) {
        int size = shape.get(Parameter.SIZE);
        Fields fields = new Fields(shape.get(Parameter.FIELDS));
        return switch (this) {
            case BYTES -> new Contents.Bytes(size);
            case TEXT -> new Texts(size);
            case MAP -> new Contents.InMap(fields);
            case STREAM -> new Contents.InStream(fields);
            case OBJECT -> new Contents.InObject(fields);
            case PROPERTIES -> new Contents.WithProperties(new Contents.Bytes(size), fields);
            case KEYED, RANGED -> new Contents.Keyed(new Contents.Bytes(size), shape.get(Parameter.CONSUMERS));
        };
    }

    boolean isSelected() {
        return this == KEYED || this == RANGED;
    }

    @Nullable
    String selector(int consumer) {
        return switch (this) {
            case KEYED -> KEY + " = " + consumer;
            case RANGED -> KEY + " * 2 > " + (2 * consumer - 1) + " AND " + KEY + " < " + (consumer + 1);
            default -> null;
        };
    }
}
