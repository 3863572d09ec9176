package dev.detent.jms.message;

import dev.detent.wire.Encoder;
import jakarta.jms.MessageNotReadableException;
import jakarta.jms.MessageNotWriteableException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A message whose body is first write-only and then, once reset or received, read-only from its start. */
abstract class SequentialMessage extends DetentMessage {
    private @Nullable Encoder written;
    private @Nullable ByteBuffer unread;

    /** Makes the body read-only, and goes back to its start. */
    final void rewind() {
        unread = content();
    }

    /** A new view of the whole body, in either mode. */
    final ByteBuffer content() {
        if (hasReceivedBody()) {
            return receivedBody();
        }
        return written == null ? ByteBuffer.allocate(0) : written.view();
    }

    final Encoder out() throws MessageNotWriteableException {
        checkBodyWritable();
        if (written == null) {
            // Starting empty lets a body that is written in one call take exactly its size.
            written = new Encoder(0);
        }
        return written;
    }

    final ByteBuffer in() throws MessageNotReadableException {
        if (unread == null) {
            if (!hasReceivedBody()) {
                throw BodyErrors.writeOnly();
            }
            unread = receivedBody();
        }
        return unread;
    }

    @Override
    public void clearBody() {
        super.clearBody();
        written = null;
        unread = null;
    }

    @Override
    final boolean isBodyReadOnly() {
        return unread != null || hasReceivedBody();
    }

    @Override
    final byte[] encodeBody(Encoder envelope) {
        return join(envelope, content());
    }
}
