package dev.detent.core.selector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.core.index.Hashes;
import dev.detent.core.index.StoredMessage;
import dev.detent.wire.Id;
import dev.detent.wire.message.EncodedMessage;
import it.unimi.dsi.fastutil.ints.IntCollection;
import org.jspecify.annotations.Nullable;

/** A header field or property by whose hash messages can be found. Values that a selector holds equal meet in one. */
public final class IndexedField {
    /** Stands for the hash of no value. */
    public static final long ABSENT = Long.MIN_VALUE;

    private static final String GROUP_ID = "JMSXGroupID";

    /** From here on, a float or a double stands for more than one whole number. */
    private static final double EXACT_FLOAT = 1 << 24;

    private static final double EXACT_DOUBLE = 1L << 53;

    private final @Nullable HeaderField header;
    private final boolean group;
    private final byte[] name;

    public IndexedField(String identifier) {
        this.header = HeaderField.named(identifier).orElse(null);
        this.group = identifier.equals(GROUP_ID);
        this.name = identifier.getBytes(UTF_8);
    }

    /** Whether the message index has its hash, so that no body is needed. */
    public boolean isInRow() {
        return group || header == HeaderField.MESSAGE_ID || header == HeaderField.CORRELATION_ID;
    }

    public long hashIn(StoredMessage row) {
        if (group) {
            return row.groupKey() == StoredMessage.NO_GROUP ? ABSENT : Hashes.ofGroup(row.groupKey());
        }
        if (header == HeaderField.MESSAGE_ID) {
            return row.idHash();
        }
        return row.correlationHash() == Hashes.NO_CORRELATION ? ABSENT : row.correlationHash();
    }

    public long hashIn(EncodedMessage message) {
        if (header == HeaderField.MESSAGE_ID) {
            return Hashes.ofId(message.header().id());
        }
        Object value = header == null ? message.property(name) : header.read(message.header(), 1);
        if (value instanceof String text) {
            return hashOf(text);
        }
        if (value instanceof Float || value instanceof Double) {
            return hashOf(((Number) value).doubleValue());
        }
        if (value instanceof Number whole) {
            return Hashes.ofNumber(whole.longValue());
        }
        return value instanceof Boolean flag ? flag.hashCode() : ABSENT;
    }

    /** Adds the hash of each value that equals the literal, or returns false if there are too many such. */
    public boolean addHashesOf(Object literal, IntCollection hashes) {
        if (header == HeaderField.MESSAGE_ID) {
            Id id = Id.parse(String.valueOf(literal));
            if (id != null) {
                hashes.add(Hashes.ofId(id));
            }
        } else if (literal instanceof String text && !(group && text.isEmpty())) {
            hashes.add(hashOf(text));
        } else if (group) {
            return false; // Such a message is in no group, so its row has nothing.
        } else if (literal instanceof Number number) {
            return addHashesOfNumber(number, hashes);
        } else {
            hashes.add(literal.hashCode());
        }
        return true;
    }

    /** A comparison promotes one side to the other's type, which may round it. */
    private static boolean addHashesOfNumber(Number number, IntCollection hashes) {
        hashes.add(hashOf(number.doubleValue()));
        if (!(number instanceof Float || number instanceof Double)) {
            hashes.add(hashOf(number.floatValue()));
        } else if (Math.abs(number.doubleValue()) >= (number instanceof Float ? EXACT_FLOAT : EXACT_DOUBLE)) {
            return false;
        }
        hashes.add(Hashes.ofNumber(number.longValue()));
        return true;
    }

    private int hashOf(String text) {
        return group ? Hashes.ofGroup(StoredMessage.groupKey(Hashes.ofText(text), false)) : Hashes.ofCorrelation(text);
    }

    /** Adding zero makes the two zeros one. */
    private static int hashOf(double number) {
        return Hashes.ofNumber(Double.doubleToLongBits(number + 0.0));
    }
}
