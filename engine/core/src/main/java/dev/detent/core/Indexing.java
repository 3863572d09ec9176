package dev.detent.core;

import dev.detent.core.index.StoredMessage;
import dev.detent.core.journal.Change;
import dev.detent.wire.Id;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.Header;
import java.util.Objects;

/** What the index keeps of a message's header. */
public final class Indexing {
    private Indexing() {}

    /** The record of a message that is not in pieces, from its body alone. */
    public static Change.Indexed of(long number, long position, EncodedMessage message) {
        Header header = message.header();
        return new Change.Indexed(
                number,
                position,
                message.bytes().length,
                idHash(header),
                correlationHash(header),
                GroupKeys.of(message),
                marks(message));
    }

    /** Those that the body alone tells. */
    static int marks(EncodedMessage message) {
        return ExpiryReport.isAskedFor(message) ? StoredMessage.REPORTS_EXPIRY : 0;
    }

    static int idHash(Header header) {
        Id id = header.id();
        return Long.hashCode(id.incarnation() ^ (id.connection() * 0x9E3779B97F4A7C15L + id.counter()));
    }

    static int correlationHash(Header header) {
        return Objects.hashCode(header.correlationText());
    }
}
