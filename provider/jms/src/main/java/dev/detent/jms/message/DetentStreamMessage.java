package dev.detent.jms.message;

import dev.detent.wire.Decoder;
import dev.detent.wire.MalformedException;
import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.Values;
import jakarta.jms.JMSException;
import jakarta.jms.MessageEOFException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.StreamMessage;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A message whose body is a sequence of typed values. A value that fails to convert can be read again. */
public final class DetentStreamMessage extends SequentialMessage implements StreamMessage {
    /** The rest of the byte array that {@link #readBytes} has begun, until it has reported the end. */
    private @Nullable ByteBuffer field;

    private int peekedEnd;

    DetentStreamMessage() {}

    static DetentStreamMessage copyOf(StreamMessage foreign) throws JMSException {
        DetentStreamMessage copy = new DetentStreamMessage();
        foreign.reset();
        try {
            while (true) {
                copy.writeObject(foreign.readObject());
            }
        } catch (MessageEOFException end) {
            foreign.reset();
            return copy;
        }
    }

    @Override
    public void reset() {
        rewind();
        field = null;
    }

    @Override
    public void clearBody() {
        super.clearBody();
        field = null;
    }

    @Override
    public boolean readBoolean() throws JMSException {
        return advancing(Conversions.toBoolean(peek()));
    }

    @Override
    public void writeBoolean(boolean value) throws JMSException {
        writeObject(value);
    }

    @Override
    public byte readByte() throws JMSException {
        return advancing(Conversions.toByte(peek()));
    }

    @Override
    public void writeByte(byte value) throws JMSException {
        writeObject(value);
    }

    @Override
    public short readShort() throws JMSException {
        return advancing(Conversions.toShort(peek()));
    }

    @Override
    public void writeShort(short value) throws JMSException {
        writeObject(value);
    }

    @Override
    public char readChar() throws JMSException {
        return advancing(Conversions.toChar(peek()));
    }

    @Override
    public void writeChar(char value) throws JMSException {
        writeObject(value);
    }

    @Override
    public int readInt() throws JMSException {
        return advancing(Conversions.toInt(peek()));
    }

    @Override
    public void writeInt(int value) throws JMSException {
        writeObject(value);
    }

    @Override
    public long readLong() throws JMSException {
        return advancing(Conversions.toLong(peek()));
    }

    @Override
    public void writeLong(long value) throws JMSException {
        writeObject(value);
    }

    @Override
    public float readFloat() throws JMSException {
        return advancing(Conversions.toFloat(peek()));
    }

    @Override
    public void writeFloat(float value) throws JMSException {
        writeObject(value);
    }

    @Override
    public double readDouble() throws JMSException {
        return advancing(Conversions.toDouble(peek()));
    }

    @Override
    public void writeDouble(double value) throws JMSException {
        writeObject(value);
    }

    @Override
    public @Nullable String readString() throws JMSException {
        String text = Conversions.toText(peek());
        advance();
        return text;
    }

    @Override
    public void writeString(@Nullable String value) throws JMSException {
        writeObject(value);
    }

    @Override
    public int readBytes(byte[] value) throws JMSException {
        int capacity = value.length;
        if (field == null) {
            byte[] next = Conversions.toBytes(peek());
            advance();
            if (next == null) {
                return -1;
            }
            field = ByteBuffer.wrap(next);
        } else if (!field.hasRemaining()) {
            field = null;
            return -1;
        }
        int count = Math.min(capacity, field.remaining());
        field.get(value, 0, count);
        if (count < capacity) {
            field = null;
        }
        return count;
    }

    @Override
    public void writeBytes(byte @Nullable [] value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeBytes(byte[] value, int offset, int length) throws JMSException {
        Objects.checkFromIndexSize(offset, length, value.length);
        writeObject(Arrays.copyOfRange(value, offset, offset + length));
    }

    @Override
    public @Nullable Object readObject() throws JMSException {
        Object value = peek();
        advance();
        return value;
    }

    @Override
    public void writeObject(@Nullable Object value) throws JMSException {
        checkBodyWritable();
        Conversions.checkBodyValue(value);
        Values.write(value, out());
    }

    @Override
    BodyKind kind() {
        return BodyKind.STREAM;
    }

    @Override
    Object body() throws MessageFormatException {
        throw new MessageFormatException("The body of a StreamMessage can only be read value by value");
    }

    /** Decodes the next value, and leaves it unread until {@link #advance}. */
    private @Nullable Object peek() throws JMSException {
        ByteBuffer in = in();
        if (field != null && field.hasRemaining()) {
            throw new MessageFormatException("readBytes() must finish the current byte array first");
        }
        if (!in.hasRemaining()) {
            throw new MessageEOFException("The stream has no more values");
        }
        try {
            Decoder next = new Decoder(in);
            Object value = Values.read(next);
            peekedEnd = in.limit() - next.remaining();
            return value;
        } catch (MalformedException e) {
            throw BodyErrors.damaged(e);
        }
    }

    private void advance() throws JMSException {
        in().position(peekedEnd);
        field = null;
    }

    private <T> T advancing(T converted) throws JMSException {
        advance();
        return converted;
    }
}
