package dev.detent.core.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.core.index.Hashes;
import dev.detent.core.index.StoredMessage;
import dev.detent.core.journal.Change;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.Header;

/** What the index keeps of a message's header and properties. */
public final class Indexing {
    private static final byte[] GROUP_ID = "JMSXGroupID".getBytes(UTF_8);
    private static final byte[] GROUP_SEQ = "JMSXGroupSeq".getBytes(UTF_8);
    private static final byte[] LAST_IN_GROUP = "JMS_IBM_Last_Msg_In_Group".getBytes(UTF_8);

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
                groupKey(message),
                marks(message));
    }

    /** Those that the body alone tells. */
    static int marks(EncodedMessage message) {
        return ExpiryReport.isAskedFor(message) ? StoredMessage.REPORTS_EXPIRY : 0;
    }

    /** Two groups with one hash would share a consumer and an order, which breaks no rule of either. */
    static long groupKey(EncodedMessage message) {
        String id = groupOf(message);
        if (id.isEmpty()) {
            return StoredMessage.NO_GROUP;
        }
        // A negative sequence number is how ActiveMQ's and Artemis's users close a group.
        boolean last = message.property(LAST_IN_GROUP) instanceof Boolean flag
                ? flag
                : message.property(GROUP_SEQ) instanceof Integer sequence && sequence < 0;
        return StoredMessage.groupKey(Hashes.ofText(id), last);
    }

    /** Empty for a message in no group. */
    public static String groupOf(EncodedMessage message) {
        return message.property(GROUP_ID) instanceof String id ? id : "";
    }
}
