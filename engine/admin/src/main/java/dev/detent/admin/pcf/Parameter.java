package dev.detent.admin.pcf;

import java.util.List;

/**
 * One structure of a command.
 *
 * @param operator that of a filter, otherwise 0
 * @param numbers empty for a string
 * @param texts without their padding; empty for integers
 */
record Parameter(Structure structure, int id, int operator, List<Integer> numbers, List<String> texts) {
    String text() {
        return texts.isEmpty() ? "" : texts.get(0);
    }

    int number() {
        return numbers.get(0);
    }

    Failure unexpected() {
        return structure.unexpected(id);
    }
}
