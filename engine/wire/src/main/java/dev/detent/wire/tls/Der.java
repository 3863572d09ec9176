package dev.detent.wire.tls;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** One ASN.1 value. The JDK has no public reader for them, and the client may use nothing else. */
final class Der {
    static final int INTEGER = 0x02;
    static final int OCTETS = 0x04;
    static final int SEQUENCE = 0x30;

    private final int tag;
    private final byte[] content;

    Der(int tag, byte[] content) {
        this.tag = tag;
        this.content = content;
    }

    /** Bytes that are not DER cause a {@link RuntimeException}, here or in another method. */
    static Der read(byte[] bytes) {
        return read(ByteBuffer.wrap(bytes));
    }

    static Der sequence(Der... parts) {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        for (Der part : parts) {
            content.writeBytes(part.encoded());
        }
        return new Der(SEQUENCE, content.toByteArray());
    }

    boolean isSequence() {
        return tag == SEQUENCE;
    }

    byte[] content() {
        return content;
    }

    String hex() {
        return HexFormat.of().formatHex(content);
    }

    int number() {
        return new BigInteger(content).intValueExact();
    }

    List<Der> parts() {
        List<Der> parts = new ArrayList<>();
        for (ByteBuffer in = ByteBuffer.wrap(content); in.hasRemaining(); ) {
            parts.add(read(in));
        }
        return parts;
    }

    Der part(int index) {
        return parts().get(index);
    }

    /** For values of under 64 KiB. */
    byte[] encoded() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(tag);
        if (content.length > 0xff) {
            out.write(0x82);
            out.write(content.length >> 8);
        } else if (content.length > 0x7f) {
            out.write(0x81);
        }
        out.write(content.length);
        out.writeBytes(content);
        return out.toByteArray();
    }

    private static Der read(ByteBuffer in) {
        int tag = Byte.toUnsignedInt(in.get());
        int length = Byte.toUnsignedInt(in.get());
        if (length == 0x81) {
            length = Byte.toUnsignedInt(in.get());
        } else if (length == 0x82) {
            length = in.getChar();
        }
        byte[] content = new byte[length];
        in.get(content);
        return new Der(tag, content);
    }
}
