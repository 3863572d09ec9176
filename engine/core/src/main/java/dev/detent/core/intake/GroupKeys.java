package dev.detent.core.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.core.index.Hashes;
import dev.detent.core.index.StoredMessage;
import dev.detent.wire.message.EncodedMessage;

/** Turns a message's group properties into what the index keeps of them. */
final class GroupKeys {
    private static final byte[] GROUP_ID = "JMSXGroupID".getBytes(UTF_8);
    private static final byte[] GROUP_SEQ = "JMSXGroupSeq".getBytes(UTF_8);
    private static final byte[] LAST_IN_GROUP = "JMS_IBM_Last_Msg_In_Group".getBytes(UTF_8);

    private GroupKeys() {}

    /** Two groups with one hash would share a consumer and an order, which breaks no rule of either. */
    static long of(EncodedMessage message) {
        if (!(message.property(GROUP_ID) instanceof String id) || id.isEmpty()) {
            return StoredMessage.NO_GROUP;
        }
        // A negative sequence number is how ActiveMQ's and Artemis's users close a group.
        boolean last = message.property(LAST_IN_GROUP) instanceof Boolean flag
                ? flag
                : message.property(GROUP_SEQ) instanceof Integer sequence && sequence < 0;
        return StoredMessage.groupKey(Hashes.ofText(id), last);
    }
}
