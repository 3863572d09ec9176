package dev.detent.server.messagefile;

import dev.detent.jms.message.PropertyNames;
import dev.detent.server.json.JsonInput;
import dev.detent.wire.Address;
import dev.detent.wire.Id;
import dev.detent.wire.message.EncodedMessage;
import java.io.IOException;
import java.util.Set;

/** A message to be sent, with the members of a filed one that a sender can choose. */
public final class NewMessage {
    private static final String ONE_DESTINATION = "give exactly one of \"queue\" and \"topic\"";

    private static final Set<String> NOT_CHOSEN = Set.of(
            Format.ID, Format.TIMESTAMP, Format.DESTINATION, Format.DELIVERY_COUNT, Format.MALFORMED, Format.CHECKSUM);

    private NewMessage() {}

    /** Reads the members of an object that has begun. */
    public static EncodedMessage read(JsonInput in, Id id, long sentAt) throws IOException {
        MessageDraft draft = new MessageDraft();
        Address to = null;
        for (String member = in.nextMember(); member != null; member = in.nextMember()) {
            if (NOT_CHOSEN.contains(member)) {
                throw Format.unknown("member", member);
            } else if (!member.equals("queue") && !member.equals("topic")) {
                draft.take(member, in);
            } else if (to == null) {
                to = new Address(Format.named(member, Address.Kind.values(), "member"), in.text()).checked();
            } else {
                throw new IllegalArgumentException(ONE_DESTINATION);
            }
        }
        if (to == null) {
            throw new IllegalArgumentException(ONE_DESTINATION);
        }
        FiledMessage message = draft.finishAsNew(id, sentAt, to);
        message.properties().forEach((name, value) -> {
            PropertyNames.check(name);
            if (value instanceof Character || value instanceof byte[]) {
                throw new IllegalArgumentException("a property cannot be a char or bytes");
            }
        });
        return new EncodedMessage(message.encodeWith(message.header()));
    }
}
