package dev.detent.admin.pcf;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The reply queue of one command. */
public interface ReplyQueue {
    /** The contents of a {@code BytesMessage}. */
    @SuppressWarnings("ArrayRecordComponent") // Replies are passed on, never compared.
    record Reply(Map<String, Object> properties, byte[] body) {}

    /** Waits until the replies are on the queue, in order. Returns false, and leaves the rest, if one is refused. */
    boolean send(List<Reply> replies) throws IOException;
}
