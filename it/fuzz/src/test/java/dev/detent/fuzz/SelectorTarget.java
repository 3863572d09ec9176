package dev.detent.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.core.selector.IndexedField;
import dev.detent.core.selector.Lookup;
import dev.detent.core.selector.Selector;
import dev.detent.wire.Refusal;
import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.EncodedMessage;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The input is a selector. It is evaluated on messages whose properties have every type, and awkward values. */
final class SelectorTarget extends Target {
    private static final List<String> SEEDS = List.of(
            "s = 'text' AND i IN ( 'a' , 'it''s' ) OR NOT b",
            "l BETWEEN -1 AND 0x7fL AND d NOT BETWEEN 1.5e3 AND .5f OR f = 2.5",
            "s LIKE 't_x%' AND s NOT LIKE '!%%a%b' ESCAPE '!' AND n IS NULL AND y IS NOT NULL",
            "( i + h * - y ) / 0b11 - 010 <= 1_000 OR 0x1.8p1 <> d OR b = TRUE OR FALSE",
            "JMSPriority >= 4 AND JMSType = 'k' AND JMSDeliveryMode <> 'PERSISTENT' AND JMSTimestamp < JMSExpiration",
            "JMSCorrelationID = 'c' OR JMSMessageID = 'ID:00' OR JMSXGroupID = 'g' OR i = 5.0 OR 16777217 = f",
            "JMSRedelivered OR JMSXDeliveryCount > 1");

    private final List<EncodedMessage> messages = new ArrayList<>();

    SelectorTarget() throws IOException {
        Samples.messages().forEach(message -> messages.add(new EncodedMessage(message)));
        for (Object value : List.of(0, -0.0, Float.NaN, 16_777_217, 16_777_216f, Long.MIN_VALUE, "", "😀", false)) {
            Map<String, Object> properties = Samples.properties();
            properties.replaceAll((name, usual) -> value);
            properties.put("JMSXGroupID", value);
            messages.add(new EncodedMessage(Samples.message(BodyKind.NONE, Samples.QUEUE, 0, properties, new byte[0])));
        }
    }

    @Override
    List<byte[]> seeds() {
        List<String> seeds = new ArrayList<>(SEEDS);
        seeds.add("(".repeat(100) + "b" + ")".repeat(100));
        return Samples.utf8(seeds);
    }

    @Override
    List<byte[]> dictionary() {
        return Samples.wordsOf(SEEDS);
    }

    @Override
    boolean take(byte[] input) {
        String text = new String(input, UTF_8);
        Selector selector = parse(text);
        if (selector == null) {
            return false;
        }
        require(!selector.shape().isEmpty() && !selector.shape().contains("'"), "A shape has no literal", text);
        Selector opposite = parse("NOT (" + text + ")"); // It may be nested too deep.
        Lookup lookup = Lookup.of(selector);
        for (EncodedMessage message : messages) {
            if (selector.matches(message, 1)) {
                require(opposite == null || !opposite.matches(message, 1), "Its opposite does not match", text);
                require(lookup == null || finds(lookup, message), "An index finds each match", message.properties());
            }
        }
        return true;
    }

    private static Selector parse(String text) {
        try {
            return Selector.parse(text);
        } catch (Refusal e) {
            require(
                    e.code() == Refusal.Code.INVALID_SELECTOR && e.reason().matches("[ -~]* column \\d+: [ -~]+"),
                    "An error names its column, in one plain line",
                    e.reason());
            return null;
        }
    }

    private static boolean finds(Lookup lookup, EncodedMessage message) {
        if (lookup instanceof Lookup.AnyOf any) {
            return any.choices().stream().anyMatch(choice -> finds(choice, message));
        } else if (lookup instanceof Lookup.AllOf all) {
            return all.terms().stream().allMatch(term -> finds(term, message));
        }
        Lookup.Equal equal = (Lookup.Equal) lookup;
        IndexedField field = new IndexedField(equal.identifier());
        IntSet hashes = new IntOpenHashSet();
        boolean indexed = equal.values().stream().allMatch(value -> field.addHashesOf(value, hashes));
        long hash = field.hashIn(message);
        return !indexed || (hash != IndexedField.ABSENT && hashes.contains((int) hash));
    }
}
