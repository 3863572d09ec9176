package dev.detent.core.selector;

import dev.detent.core.selector.Token.Kind;
import dev.detent.wire.Names;

/** Writes a selector with {@code ?} for each literal or list of them, so that one line of code has one shape. */
final class Shape {
    private static final int MAX_LENGTH = 256;

    private Shape() {}

    static String of(String selector) {
        StringBuilder shape = new StringBuilder();
        Lexer lexer = new Lexer(selector);
        boolean afterOperand = false;
        boolean afterOpening = true;
        boolean inList = false;
        for (Token token = lexer.next(); token.kind() != Kind.END; token = lexer.next()) {
            inList = token.is(",") || (inList && !token.is(")"));
            boolean isSign = !afterOperand && (token.is("-") || token.is("+"));
            if (inList || isSign) {
                continue;
            }
            boolean isLiteral =
                    token.kind() == Kind.STRING || token.kind() == Kind.NUMBER || token.is("TRUE") || token.is("FALSE");
            shape.append(afterOpening || token.is(")") ? "" : " ").append(isLiteral ? "?" : token.text());
            if (shape.length() > MAX_LENGTH) {
                return Names.cut(shape.toString(), MAX_LENGTH) + "...";
            }
            afterOperand = isLiteral || token.kind() == Kind.IDENTIFIER || token.is(")");
            afterOpening = token.is("(");
        }
        return shape.toString();
    }
}
