package dev.detent.admin.mqsc.syntax;

import java.util.List;

/**
 * One command, joined from its lines. A comment or blank line between commands is a statement with no text.
 *
 * @param lines as they were read, comments included
 * @param pieces where each part of the text came from, in order
 * @param cutShort whether the script ended where a line promised more
 */
public record Statement(String text, List<String> lines, List<Piece> pieces, boolean cutShort) {
    /** The text from {@code offset} on stood at this line and column, which count from 1. */
    record Piece(int offset, int line, int column) {}

    public static Statement of(String text) {
        return new Statement(text, List.of(text), List.of(new Piece(0, 1, 1)), false);
    }

    public int lineOf(int offset) {
        return pieceAt(offset).line;
    }

    int columnOf(int offset) {
        Piece piece = pieceAt(offset);
        return piece.column + text.codePointCount(piece.offset, offset);
    }

    private Piece pieceAt(int offset) {
        int index = pieces.size() - 1;
        while (pieces.get(index).offset > offset) {
            index--;
        }
        return pieces.get(index);
    }
}
