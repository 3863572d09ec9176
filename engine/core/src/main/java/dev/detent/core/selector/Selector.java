package dev.detent.core.selector;

import dev.detent.wire.Refusal;
import dev.detent.wire.message.EncodedMessage;

/** A parsed message selector. It is immutable. */
public final class Selector {
    private static final int MAX_LENGTH = 65_536;

    private final String text;
    private final Expression condition;
    private final int testedLength;

    private Selector(String text) {
        Parser parser = new Parser(text);
        this.text = text;
        this.condition = parser.selector();
        this.testedLength = text.length() - parser.charactersInLists();
    }

    /**
     * Checks the syntax, and the types that the text shows.
     *
     * @throws Refusal with {@link Refusal.Code#INVALID_SELECTOR}, the column and what was expected there
     */
    public static Selector parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new Refusal(
                    Refusal.Code.INVALID_SELECTOR,
                    "A selector of " + text.length() + " characters is over the limit of " + MAX_LENGTH);
        }
        return new Selector(text);
    }

    Expression condition() {
        return condition;
    }

    /** The text without its literals, for statistics. */
    public String shape() {
        return Shape.of(text);
    }

    /** A measure of what one test costs: its length, less the lists of {@code IN}, which are looked up in one step. */
    public int testedLength() {
        return testedLength;
    }

    /** The text as it was given. */
    public String text() {
        return text;
    }

    /**
     * Whether the selector is true, rather than false or unknown. No message makes this fail.
     *
     * @param deliveryCount the count that the message's next delivery would have: 1 for its first
     */
    public boolean matches(EncodedMessage message, int deliveryCount) {
        return condition.evaluate(message, deliveryCount) instanceof Boolean result && result;
    }

    @Override
    public String toString() {
        return text;
    }
}
