package dev.detent.core.selector;

import java.util.Arrays;

/** The pattern of a LIKE. It works on code points, in time bounded by the text's length times the pattern's. */
final class LikePattern {
    static final int NO_ESCAPE = -1;

    private static final int MAX_LENGTH = 1024;
    private static final int ANY_ONE = -2;
    private static final int ANY_RUN = -3;

    private final int[] elements;

    /**
     * Reads a pattern.
     *
     * @throws IllegalArgumentException with what was expected instead
     */
    LikePattern(String pattern, int escape) {
        int[] characters = pattern.codePoints().toArray();
        if (characters.length > MAX_LENGTH) {
            throw new IllegalArgumentException("a pattern of at most " + MAX_LENGTH + " characters");
        }
        int[] read = new int[characters.length];
        int size = 0;
        int next = 0;
        while (next < characters.length) {
            int character = characters[next++];
            if (character != escape) {
                read[size++] = character == '%' ? ANY_RUN : character == '_' ? ANY_ONE : character;
            } else if (next < characters.length) {
                read[size++] = characters[next++];
            } else {
                throw new IllegalArgumentException("a pattern that does not end in its escape character");
            }
        }
        elements = Arrays.copyOf(read, size);
    }

    boolean matches(String text) {
        int element = 0;
        int offset = 0;
        // Only the latest % ever needs to take more: whatever an earlier one could take, it can take too.
        int afterRun = -1;
        int runEnd = 0;
        while (offset < text.length()) {
            int character = text.codePointAt(offset);
            if (isAt(element, ANY_RUN)) {
                afterRun = ++element;
                runEnd = offset;
                if (afterRun == elements.length) {
                    return true;
                }
            } else if (isAt(element, character) || isAt(element, ANY_ONE)) {
                element++;
                offset += Character.charCount(character);
            } else if (afterRun >= 0) {
                runEnd += Character.charCount(text.codePointAt(runEnd));
                offset = runEnd;
                element = afterRun;
            } else {
                return false;
            }
        }
        while (isAt(element, ANY_RUN)) {
            element++;
        }
        return element == elements.length;
    }

    private boolean isAt(int element, int wanted) {
        return element < elements.length && elements[element] == wanted;
    }
}
