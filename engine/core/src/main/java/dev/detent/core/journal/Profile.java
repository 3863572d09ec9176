package dev.detent.core.journal;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import dev.detent.wire.admin.Attribute;
import java.util.Map;
import java.util.TreeMap;

/**
 * An object's attributes, and the wall times at which they were set.
 *
 * @param attributes only those that differ from their usual value
 */
public record Profile(Map<String, String> attributes, long createdAt, long alteredAt) {
    public static Profile of(Map<String, String> attributes, long wallTime) {
        return new Profile(unusual(attributes), wallTime, wallTime);
    }

    static Profile read(Decoder in) {
        Map<String, String> attributes = AdminCommand.readRow(in);
        return new Profile(attributes.isEmpty() ? Map.of() : attributes, in.int64(), in.int64());
    }

    /** Returns this very profile if nothing differs. */
    public Profile replaced(Map<String, String> all, long wallTime) {
        Map<String, String> kept = unusual(all);
        return kept.equals(attributes) ? this : new Profile(kept, createdAt, wallTime);
    }

    /** Its attributes with some changed. */
    public Map<String, String> with(Map<String, String> changes) {
        Map<String, String> merged = new TreeMap<>(attributes);
        merged.putAll(changes);
        return merged;
    }

    public String get(Attribute attribute) {
        return attribute.in(attributes);
    }

    void write(Encoder out) {
        AdminCommand.writeRow(attributes, out);
        out.int64(createdAt).int64(alteredAt);
    }

    private static Map<String, String> unusual(Map<String, String> attributes) {
        Map<String, String> kept = new TreeMap<>(attributes);
        kept.entrySet()
                .removeIf(set -> Attribute.valueOf(set.getKey()).in(Map.of()).equals(set.getValue()));
        return kept.isEmpty() ? Map.of() : kept;
    }
}
