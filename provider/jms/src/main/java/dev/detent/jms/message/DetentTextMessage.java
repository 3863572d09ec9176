package dev.detent.jms.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.wire.Encoder;
import dev.detent.wire.MalformedException;
import dev.detent.wire.message.BodyKind;
import jakarta.jms.JMSException;
import jakarta.jms.TextMessage;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A message whose body is a string. */
public final class DetentTextMessage extends DetentMessage implements TextMessage {
    /** Comes before the text, so that an empty text differs from none. */
    private static final int UTF_8_MARK = 1;

    private @Nullable String text;

    DetentTextMessage(@Nullable String text) {
        this.text = text;
    }

    @Override
    public void setText(@Nullable String text) throws JMSException {
        checkBodyWritable();
        this.text = text;
    }

    @Override
    public @Nullable String getText() throws JMSException {
        if (text == null && hasReceivedBody()) {
            text = decode(receivedBody());
        }
        return text;
    }

    @Override
    public void clearBody() {
        super.clearBody();
        text = null;
    }

    @Override
    BodyKind kind() {
        return BodyKind.TEXT;
    }

    @Override
    @Nullable
    Object body() throws JMSException {
        return getText();
    }

    @Override
    byte[] encodeBody(Encoder envelope) {
        return text == null
                ? envelope.toBytes()
                : join(envelope.int8(UTF_8_MARK), ByteBuffer.wrap(text.getBytes(UTF_8)));
    }

    private static @Nullable String decode(ByteBuffer body) throws JMSException {
        if (!body.hasRemaining()) {
            return null;
        }
        int mark = body.get();
        if (mark != UTF_8_MARK) {
            throw BodyErrors.damaged(new MalformedException("unknown text encoding " + mark));
        }
        return new String(body.array(), body.arrayOffset() + body.position(), body.remaining(), UTF_8);
    }
}
