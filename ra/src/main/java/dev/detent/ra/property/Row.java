package dev.detent.ra.property;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * One line of the table.
 *
 * @param target the property or setting that an {@link Effect#AS} or {@link Effect#SETS} names
 */
record Row(
        List<BeanKind> beans,
        List<String> names,
        String origin,
        ValueFormat format,
        Effect effect,
        String target,
        String note) {
    enum Effect {
        USED,
        AS,
        SETS,
        NONE,
        REFUSED
    }

    static Row parse(String line) {
        String[] cells = line.strip().split(" *\\| *", -1);
        if (cells.length != 6) {
            throw new IllegalArgumentException("A row of the property table must have six cells: " + line);
        }
        String[] effect = cells[4].split(" ", 2);
        return new Row(
                Arrays.stream(cells[0].toUpperCase(Locale.ROOT).split(" +"))
                        .map(BeanKind::valueOf)
                        .toList(),
                List.of(cells[1].split(" +")),
                cells[2],
                ValueFormat.parse(cells[3]),
                Effect.valueOf(effect[0].toUpperCase(Locale.ROOT)),
                effect.length == 2 ? effect[1] : "",
                cells[5]);
    }
}
