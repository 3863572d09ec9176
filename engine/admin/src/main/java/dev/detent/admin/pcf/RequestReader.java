package dev.detent.admin.pcf;

import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.mq.MqProperties;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes a command message apart, and trusts none of its lengths. */
final class RequestReader {
    static final String FORMAT = "MQADMIN";

    private static final int HEADER_BYTES = 36;
    private static final int COMMAND_OFFSET = 12;
    private static final int COMMAND = 1;
    private static final int EXTENDED_COMMAND = 16;
    private static final int LATEST_VERSION = 3;

    private final BodyKind kind;
    private final Map<String, @Nullable Object> properties;
    private final ByteBuffer body;

    RequestReader(EncodedMessage message) {
        kind = message.header().kind();
        properties = message.properties();
        body = ByteBuffer.wrap(message.bytes()).position(message.bodyOffset()).slice();
        // Type and StrucLength are small, so they show the order. JMS_IBM_Encoding need not: writeInt ignores it.
        boolean lowByteFirst = body.limit() > Integer.BYTES && (body.get(0) != 0 || body.get(Integer.BYTES) != 0);
        body.order(kind == BodyKind.BYTES && lowByteFirst ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    }

    ByteOrder order() {
        return body.order();
    }

    /** The command's number, or 0 if the message has none. */
    int command() {
        boolean present = kind == BodyKind.BYTES && body.limit() >= COMMAND_OFFSET + Integer.BYTES;
        return present ? body.getInt(COMMAND_OFFSET) : 0;
    }

    Parameters read() {
        String format = property(MqProperties.FORMAT);
        require(
                kind == BodyKind.BYTES && (format.isEmpty() || format.equals(FORMAT)),
                Reason.MD_FORMAT_ERROR,
                "A command must be a BytesMessage in the format " + FORMAT);
        Parameters parameters = new Parameters();
        for (int left = readHeader(); left > 0; left--) {
            parameters.add(readParameter());
        }
        require(!body.hasRemaining(), Reason.MSG_LENGTH_ERROR, "The message goes on after its last parameter");
        return parameters;
    }

    /** Returns the number of parameters. */
    private int readHeader() {
        requireBytes(HEADER_BYTES);
        int type = body.getInt();
        require(type == COMMAND || type == EXTENDED_COMMAND, Reason.CFH_TYPE_ERROR, "Type must be 1 or 16");
        require(body.getInt() == HEADER_BYTES, Reason.CFH_LENGTH_ERROR, "The header's StrucLength must be 36");
        int version = body.getInt();
        require(version >= 1 && version <= LATEST_VERSION, Reason.CFH_VERSION_ERROR, "Version must be 1 to 3");
        body.position(COMMAND_OFFSET + Integer.BYTES);
        require(body.getInt() == 1, Reason.CFH_MSG_SEQ_NUMBER_ERR, "MsgSeqNumber must be 1");
        require(body.getInt() == 1, Reason.CFH_CONTROL_ERROR, "Control must be MQCFC_LAST");
        int count = body.position(HEADER_BYTES - Integer.BYTES).getInt();
        require(count >= 0, Reason.CFH_PARM_COUNT_ERROR, "ParameterCount is negative");
        return count;
    }

    private Parameter readParameter() {
        int start = body.position();
        requireBytes(3 * Integer.BYTES);
        Structure structure = Structure.of(body.getInt());
        int length = body.getInt();
        int id = body.getInt();
        if (!structure.allowsLength(length)) {
            throw structure.badLength(id);
        }
        int rest = length - (body.position() - start);
        requireBytes(rest);
        ByteBuffer fields = body.slice(body.position(), rest).order(body.order());
        body.position(start + length);
        int operator = structure.isFilter() ? fields.getInt() : 0;
        return switch (structure) {
            case INTEGER, INTEGER_FILTER -> new Parameter(structure, id, operator, List.of(fields.getInt()), List.of());
            case INTEGER_LIST -> new Parameter(structure, id, operator, readList(id, fields), List.of());
            case STRING, STRING_FILTER ->
                new Parameter(structure, id, operator, List.of(), List.of(readText(structure, id, fields)));
            case STRING_LIST -> new Parameter(structure, id, operator, List.of(), readTexts(id, fields));
            case BYTES, BYTES_FILTER -> throw structure.unexpected(id);
        };
    }

    private static List<Integer> readList(int id, ByteBuffer fields) {
        int count = fields.getInt();
        if (count < 0) {
            throw Failure.ofParameter(Reason.CFIL_COUNT_ERROR, id, "its Count is negative");
        }
        if (count != fields.remaining() / Integer.BYTES) {
            throw Structure.INTEGER_LIST.badLength(id);
        }
        List<Integer> numbers = new ArrayList<>();
        while (fields.hasRemaining()) {
            numbers.add(fields.getInt());
        }
        return numbers;
    }

    private String readText(Structure structure, int id, ByteBuffer fields) {
        int ccsid = fields.getInt();
        int length = fields.getInt();
        if (length < 0) {
            Reason reason = structure.isFilter() ? Reason.CFSF_FILTER_VAL_LEN_ERR : Reason.CFST_STRING_LENGTH_ERR;
            throw Failure.ofParameter(reason, id, "the length of its string is negative");
        }
        if (length > fields.remaining()) {
            throw structure.badLength(id);
        }
        return decode(id, ccsid, fields, length);
    }

    private List<String> readTexts(int id, ByteBuffer fields) {
        int ccsid = fields.getInt();
        int count = fields.getInt();
        int length = fields.getInt();
        if (count < 0 || length < Math.min(count, 1) || (long) count * length > fields.remaining()) {
            throw Structure.STRING_LIST.badLength(id);
        }
        return IntStream.range(0, count)
                .mapToObj(i -> decode(id, ccsid, fields.slice(fields.position() + i * length, length), length))
                .toList();
    }

    private String decode(int id, int ccsid, ByteBuffer fields, int length) {
        int end = fields.position();
        while (end < fields.position() + length && fields.get(end) != 0) {
            end++;
        }
        String characterSet = ccsid != 0 ? Integer.toString(ccsid) : property(MqProperties.CHARACTER_SET);
        try {
            return Ccsid.charset(characterSet.isEmpty() ? "UTF-8" : characterSet)
                    .newDecoder()
                    .decode(fields.limit(end))
                    .toString()
                    .stripTrailing();
        } catch (CharacterCodingException e) {
            throw Failure.ofParameter(Reason.CCSID_ERROR, id, "its bytes are not text in its character set");
        }
    }

    private String property(String name) {
        return Objects.toString(properties.get(name), "").strip();
    }

    private void requireBytes(int count) {
        require(count <= body.remaining(), Reason.MSG_LENGTH_ERROR, "The message ends too soon");
    }

    private static void require(boolean holds, Reason reason, String explanation) {
        if (!holds) {
            throw new Failure(reason, explanation);
        }
    }
}
