package dev.detent.admin.pcf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toUnmodifiableMap;
import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.detent.admin.pcf.Field.Shape;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The table in {@code parameters.txt}. */
final class Fields {
    static final List<Field> ALL = load();

    private Fields() {}

    /** In the order of a reply. */
    static List<Field> of(Kind kind) {
        return ALL.stream().filter(field -> field.kinds().contains(kind)).toList();
    }

    static @Nullable Field find(Kind kind, int id) {
        return ALL.stream()
                .filter(field -> field.id() == id && field.kinds().contains(kind))
                .findFirst()
                .orElse(null);
    }

    /** One that the table is known to have. */
    static Field get(Kind kind, int id) {
        return Objects.requireNonNull(find(kind, id));
    }

    private static List<Field> load() {
        try (InputStream table = Objects.requireNonNull(Fields.class.getResourceAsStream("parameters.txt"))) {
            return new String(table.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> parse(line.split(" *\\| ", -1)))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Field parse(String[] columns) {
        String[] values = columns[4].split(" ", -1);
        Shape shape = values[0].contains("=") ? Shape.CHOICE : Shape.valueOf(values[0].toUpperCase(Locale.ROOT));
        return new Field(
                Integer.parseInt(columns[0]),
                columns[1],
                columns[2],
                Arrays.stream(columns[3].toUpperCase(Locale.ROOT).split(" ", -1))
                        .map(Kind::valueOf)
                        .collect(toUnmodifiableSet()),
                shape,
                shape == Shape.TEXT ? Integer.parseInt(values[1]) : 0,
                Arrays.stream(values)
                        .map(value -> value.split("=", -1))
                        .filter(pair -> pair.length == 2)
                        .collect(toUnmodifiableMap(pair -> Integer.parseInt(pair[0]), pair -> pair[1])),
                columns.length > 5 ? columns[5] : null);
    }
}
