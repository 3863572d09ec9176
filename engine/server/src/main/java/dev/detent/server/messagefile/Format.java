package dev.detent.server.messagefile;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.util.Locale;

/** What the writer and the reader of a message file agree on. */
final class Format {
    static final String NAME = "detent-messages";
    static final int CURRENT_VERSION = 1;

    // The members of the first line.
    static final String FORMAT = "format";
    static final String VERSION = "version";
    static final String QUEUE = "queue";
    static final String SELECTOR = "selector";
    static final String EXPORTED = "exported";

    // Those of a message. Its body is named after its kind.
    static final String ID = "id";
    static final String TIMESTAMP = "timestamp";
    static final String DESTINATION = "destination";
    static final String PERSISTENT = "persistent";
    static final String PRIORITY = "priority";
    static final String TIME_TO_LIVE = "timeToLive";
    static final String DELAY = "delay";
    static final String CORRELATION_ID = "correlationId";
    static final String REPLY_TO = "replyTo";
    static final String TYPE = "type";
    static final String DELIVERY_COUNT = "deliveryCount";
    static final String PROPERTIES = "properties";
    static final String MALFORMED = "malformed";
    static final String CHECKSUM = "checksum";

    // That of the last line.
    static final String END = "end";

    /** No engine takes a longer message. */
    static final int MAX_MESSAGE_BYTES = 1 << 30;

    static final JsonFactory JSON = new JsonFactoryBuilder()
            .rootValueSeparator("")
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(MAX_MESSAGE_BYTES)
                    .maxNameLength(MAX_MESSAGE_BYTES)
                    .build())
            .build();

    private Format() {}

    /** Such as {@code text} or {@code temporary_queue}. */
    static String nameOf(Enum<?> kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    static <E extends Enum<E>> E named(String name, E[] kinds, String what) {
        for (E kind : kinds) {
            if (nameOf(kind).equals(name)) {
                return kind;
            }
        }
        throw unknown(what, name);
    }

    static IllegalArgumentException unknown(String what, String name) {
        return new IllegalArgumentException(
                "there is no " + what + " \"" + name.substring(0, Math.min(name.length(), 64)) + "\"");
    }
}
