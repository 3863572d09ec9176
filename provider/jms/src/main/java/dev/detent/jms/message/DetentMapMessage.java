package dev.detent.jms.message;

import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import dev.detent.wire.MalformedException;
import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.Values;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.MessageFormatException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A message whose body is named, typed values, in the order in which they were first set. */
public final class DetentMapMessage extends DetentMessage implements MapMessage {
    private @Nullable Map<String, @Nullable Object> entries;

    DetentMapMessage() {}

    static DetentMapMessage copyOf(MapMessage foreign) throws JMSException {
        DetentMapMessage copy = new DetentMapMessage();
        for (Enumeration<?> names = foreign.getMapNames(); names.hasMoreElements(); ) {
            String name = (String) names.nextElement();
            copy.setObject(name, foreign.getObject(name));
        }
        return copy;
    }

    @Override
    public Enumeration<String> getMapNames() throws JMSException {
        return Collections.enumeration(List.copyOf(entries().keySet()));
    }

    @Override
    public boolean itemExists(String name) throws JMSException {
        return entries().containsKey(name);
    }

    @Override
    public boolean getBoolean(String name) throws JMSException {
        return Conversions.toBoolean(getObject(name));
    }

    @Override
    public void setBoolean(String name, boolean value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public byte getByte(String name) throws JMSException {
        return Conversions.toByte(getObject(name));
    }

    @Override
    public void setByte(String name, byte value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public short getShort(String name) throws JMSException {
        return Conversions.toShort(getObject(name));
    }

    @Override
    public void setShort(String name, short value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public char getChar(String name) throws JMSException {
        return Conversions.toChar(getObject(name));
    }

    @Override
    public void setChar(String name, char value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public int getInt(String name) throws JMSException {
        return Conversions.toInt(getObject(name));
    }

    @Override
    public void setInt(String name, int value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public long getLong(String name) throws JMSException {
        return Conversions.toLong(getObject(name));
    }

    @Override
    public void setLong(String name, long value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public float getFloat(String name) throws JMSException {
        return Conversions.toFloat(getObject(name));
    }

    @Override
    public void setFloat(String name, float value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public double getDouble(String name) throws JMSException {
        return Conversions.toDouble(getObject(name));
    }

    @Override
    public void setDouble(String name, double value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public @Nullable String getString(String name) throws JMSException {
        return Conversions.toText(getObject(name));
    }

    @Override
    public void setString(String name, @Nullable String value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public byte @Nullable [] getBytes(String name) throws JMSException {
        return Conversions.toBytes(getObject(name));
    }

    @Override
    public void setBytes(String name, byte @Nullable [] value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setBytes(String name, byte[] value, int offset, int length) throws JMSException {
        checkSettable(name);
        Objects.checkFromIndexSize(offset, length, value.length);
        entries().put(name, Arrays.copyOfRange(value, offset, offset + length));
    }

    @Override
    public @Nullable Object getObject(String name) throws JMSException {
        return Conversions.copy(entries().get(name));
    }

    @Override
    public void setObject(String name, @Nullable Object value) throws JMSException {
        checkSettable(name);
        Conversions.checkBodyValue(value);
        entries().put(name, Conversions.copy(value));
    }

    @Override
    public void clearBody() {
        super.clearBody();
        entries = null;
    }

    @Override
    BodyKind kind() {
        return BodyKind.MAP;
    }

    @Override
    @Nullable
    Object body() throws JMSException {
        Map<String, @Nullable Object> body = new LinkedHashMap<>();
        entries().forEach((name, value) -> body.put(name, Conversions.copy(value)));
        return body.isEmpty() ? null : body;
    }

    @Override
    byte[] encodeBody(Encoder envelope) {
        if (entries != null) {
            entries.forEach((name, value) -> Values.write(value, envelope.text(name)));
        }
        return envelope.toBytes();
    }

    private void checkSettable(@Nullable String name) throws JMSException {
        if (name == null || name.isEmpty()) {
            throw new IllegalArgumentException("The name of a map's entry may not be null or empty");
        }
        checkBodyWritable();
    }

    private Map<String, @Nullable Object> entries() throws MessageFormatException {
        if (entries == null) {
            entries = hasReceivedBody() ? decode(new Decoder(receivedBody())) : new LinkedHashMap<>();
        }
        return entries;
    }

    private static Map<String, @Nullable Object> decode(Decoder in) throws MessageFormatException {
        Map<String, @Nullable Object> decoded = new LinkedHashMap<>();
        try {
            while (in.remaining() > 0) {
                decoded.put(in.text(), Values.read(in));
            }
        } catch (MalformedException e) {
            throw BodyErrors.damaged(e);
        }
        return decoded;
    }
}
