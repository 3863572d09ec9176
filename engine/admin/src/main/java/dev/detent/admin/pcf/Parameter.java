package dev.detent.admin.pcf;

import java.util.List;

/**
 * One structure of a command.
 *
 * @param operator that of a filter, otherwise 0
 * @param numbers empty for a string
 * @param text without its padding; empty for integers
 */
record Parameter(Structure structure, int id, int operator, List<Integer> numbers, String text) {
    int number() {
        return numbers.get(0);
    }

    Failure unexpected() {
        return structure.unexpected(id);
    }
}
