package dev.detent.jms.message;

import dev.detent.wire.message.BodyKind;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MessageEOFException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A message whose body is plain bytes, laid out as by {@link java.io.DataOutput}. A failed read consumes nothing. */
public final class DetentBytesMessage extends SequentialMessage implements BytesMessage {
    private static final int COPY_CHUNK = 4096;

    DetentBytesMessage() {}

    static DetentBytesMessage copyOf(BytesMessage foreign) throws JMSException {
        DetentBytesMessage copy = new DetentBytesMessage();
        byte[] chunk = new byte[COPY_CHUNK];
        foreign.reset();
        for (int length = foreign.readBytes(chunk); length > 0; length = foreign.readBytes(chunk)) {
            copy.writeBytes(chunk, 0, length);
        }
        foreign.reset();
        return copy;
    }

    @Override
    public void reset() {
        rewind();
    }

    @Override
    public long getBodyLength() throws JMSException {
        if (!isBodyReadOnly()) {
            throw BodyErrors.writeOnly();
        }
        return content().remaining();
    }

    @Override
    public <T> @Nullable T getBody(Class<T> type) throws JMSException {
        reset();
        return super.getBody(type);
    }

    @Override
    public boolean readBoolean() throws JMSException {
        return readByte() != 0;
    }

    @Override
    public byte readByte() throws JMSException {
        return need(Byte.BYTES).get();
    }

    @Override
    public int readUnsignedByte() throws JMSException {
        return Byte.toUnsignedInt(readByte());
    }

    @Override
    public short readShort() throws JMSException {
        return need(Short.BYTES).getShort();
    }

    @Override
    public int readUnsignedShort() throws JMSException {
        return Short.toUnsignedInt(readShort());
    }

    @Override
    public char readChar() throws JMSException {
        return need(Character.BYTES).getChar();
    }

    @Override
    public int readInt() throws JMSException {
        return need(Integer.BYTES).getInt();
    }

    @Override
    public long readLong() throws JMSException {
        return need(Long.BYTES).getLong();
    }

    @Override
    public float readFloat() throws JMSException {
        return need(Float.BYTES).getFloat();
    }

    @Override
    public double readDouble() throws JMSException {
        return need(Double.BYTES).getDouble();
    }

    @Override
    public String readUTF() throws JMSException {
        ByteBuffer in = need(Short.BYTES);
        int start = in.position();
        int length = Short.BYTES + Short.toUnsignedInt(in.getShort(start));
        need(length);
        try {
            String text = new DataInputStream(new ByteArrayInputStream(in.array(), in.arrayOffset() + start, length))
                    .readUTF();
            in.position(start + length);
            return text;
        } catch (IOException e) {
            throw BodyErrors.format("The next bytes are not modified UTF-8: " + e.getMessage(), e);
        }
    }

    @Override
    public int readBytes(byte[] value) throws JMSException {
        return readBytes(value, value.length);
    }

    @Override
    public int readBytes(byte[] value, int length) throws JMSException {
        ByteBuffer in = in();
        Objects.checkFromIndexSize(0, length, value.length);
        if (!in.hasRemaining()) {
            return -1;
        }
        int count = Math.min(length, in.remaining());
        in.get(value, 0, count);
        return count;
    }

    @Override
    public void writeBoolean(boolean value) throws JMSException {
        out().bool(value);
    }

    @Override
    public void writeByte(byte value) throws JMSException {
        out().int8(value);
    }

    @Override
    public void writeShort(short value) throws JMSException {
        out().int8(value >> Byte.SIZE).int8(value);
    }

    @Override
    public void writeChar(char value) throws JMSException {
        writeShort((short) value);
    }

    @Override
    public void writeInt(int value) throws JMSException {
        out().int32(value);
    }

    @Override
    public void writeLong(long value) throws JMSException {
        out().int64(value);
    }

    @Override
    public void writeFloat(float value) throws JMSException {
        writeInt(Float.floatToIntBits(value));
    }

    @Override
    public void writeDouble(double value) throws JMSException {
        writeLong(Double.doubleToLongBits(value));
    }

    @Override
    public void writeUTF(String value) throws JMSException {
        checkBodyWritable();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            new DataOutputStream(bytes).writeUTF(value);
        } catch (IOException e) {
            throw BodyErrors.format("writeUTF takes a string of at most 65535 bytes", e);
        }
        writeBytes(bytes.toByteArray());
    }

    @Override
    public void writeBytes(byte[] value) throws JMSException {
        writeBytes(value, 0, value.length);
    }

    @Override
    public void writeBytes(byte[] value, int offset, int length) throws JMSException {
        out().raw(value, Objects.checkFromIndexSize(offset, length, value.length), length);
    }

    @Override
    public void writeObject(Object value) throws JMSException {
        checkBodyWritable();
        Objects.requireNonNull(value, "A BytesMessage cannot hold null");
        if (value instanceof Boolean flag) {
            writeBoolean(flag);
        } else if (value instanceof Byte number) {
            writeByte(number);
        } else if (value instanceof Short number) {
            writeShort(number);
        } else if (value instanceof Character character) {
            writeChar(character);
        } else if (value instanceof Integer number) {
            writeInt(number);
        } else if (value instanceof Long number) {
            writeLong(number);
        } else if (value instanceof Float number) {
            writeFloat(number);
        } else if (value instanceof Double number) {
            writeDouble(number);
        } else if (value instanceof String text) {
            writeUTF(text);
        } else if (value instanceof byte[] bytes) {
            writeBytes(bytes);
        } else {
            throw Conversions.notABodyValue(value);
        }
    }

    @Override
    BodyKind kind() {
        return BodyKind.BYTES;
    }

    @Override
    @Nullable
    Object body() {
        ByteBuffer content = content();
        if (!content.hasRemaining()) {
            return null;
        }
        byte[] body = new byte[content.remaining()];
        content.get(body);
        return body;
    }

    private ByteBuffer need(int length) throws JMSException {
        ByteBuffer in = in();
        if (in.remaining() < length) {
            throw new MessageEOFException(
                    "The read needs " + length + " bytes, but the body has " + in.remaining() + " left");
        }
        return in;
    }
}
