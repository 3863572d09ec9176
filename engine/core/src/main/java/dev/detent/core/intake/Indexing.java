package dev.detent.core.intake;

import dev.detent.core.index.Hashes;
import dev.detent.core.index.StoredMessage;
import dev.detent.core.journal.Change;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.Header;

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
                Hashes.ofId(header.id()),
                Hashes.ofCorrelation(header.correlationText()),
                GroupKeys.of(message),
                marks(message));
    }

    /** Those that the body alone tells. */
    static int marks(EncodedMessage message) {
        return ExpiryReport.isAskedFor(message) ? StoredMessage.REPORTS_EXPIRY : 0;
    }
}
