package dev.detent.wire.message;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.detent.wire.Address;
import dev.detent.wire.Damage;
import dev.detent.wire.Encoder;
import dev.detent.wire.Id;
import dev.detent.wire.MalformedException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EncodedMessageTest {
    private static final byte[] BODY = {9, 8, 7};
    private static final Id ID = new Id(-1, 2, 3);
    private static final Address QUEUE = Address.queue("orders");

    @ParameterizedTest
    @EnumSource
    void keepsAFullHeaderAndTheBody(BodyKind kind) {
        Address replyTo = new Address(Address.Kind.TEMPORARY_TOPIC, "größe");
        Header header = new Header(kind, true, 9, ID, -5, Long.MAX_VALUE, 250, QUEUE, replyTo, "reply-1", "car");

        EncodedMessage message = new EncodedMessage(encode(header, properties()));

        assertThat(message.header()).isEqualTo(header);
        assertThat(message.header().correlationText()).isEqualTo("reply-1");
        assertThat(Arrays.copyOfRange(message.bytes(), message.bodyOffset(), message.bytes().length))
                .isEqualTo(BODY);
    }

    @Test
    void keepsABareHeader() {
        EncodedMessage message = new EncodedMessage(encode(header(0, 0, null), Map.of()));
        assertThat(message.header()).isEqualTo(header(0, 0, null));
        assertThat(message.header().correlationText()).isNull();
        assertThat(message.properties()).isEmpty();
    }

    @Test
    void keepsCorrelationBytes() {
        Header header = new EncodedMessage(encode(header(4, 0, new byte[] {1, -1}), Map.of())).header();
        assertThat(header.correlation()).isEqualTo(new byte[] {1, -1});
        assertThat(header.correlationText()).isEqualTo("ID:01ff");
    }

    @Test
    void keepsEachPropertysTypeValueAndPlace() {
        Map<String, Object> properties = properties();
        EncodedMessage message = new EncodedMessage(encode(header(4, 0, null), properties));

        assertThat(message.properties().keySet()).containsExactlyElementsOf(properties.keySet());
        properties.forEach((name, value) -> {
            assertThat(message.properties().get(name)).isEqualTo(value);
            assertThat(message.property(name.getBytes(UTF_8))).isEqualTo(value);
        });
        assertThat(message.property("é".getBytes(UTF_8))).isNull();
    }

    @Test
    void theFirstOfTwoPropertiesWithOneNameCountsInACopyToo() {
        Map<String, Object> two = new LinkedHashMap<>();
        two.put("a", null);
        two.put("b", 5);
        byte[] bytes = encode(header(4, 0, null), two);
        bytes[bytes.length - BODY.length - Integer.BYTES - 2] = 'a';
        EncodedMessage message = new EncodedMessage(bytes);

        assertThat(message.properties()).containsOnlyKeys("a").containsEntry("a", null);
        assertThat(message.with(new UserStamp("ada")).property(new byte[] {'a'}))
                .isNull();
    }

    @Test
    void manyReadsOfALongPropertyDecodeItOnce() {
        String text = "x".repeat(1000);
        EncodedMessage message = new EncodedMessage(encode(header(4, 0, null), Map.of("é", text)));
        for (int read = 0; read < 20; read++) {
            assertThat(message.property("é".getBytes(UTF_8))).isEqualTo(text);
            assertThat(message.property("missing")).isNull();
        }
        assertThat(message.property("é")).isSameAs(message.property("é".getBytes(UTF_8)));
    }

    @Test
    void textThatIsNotUtf8DoesNotGrowInACopy() {
        byte[] bytes = encode(header(4, 0, "~~~\uFFFD"), Map.of("a", "~~~"));
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = bytes[i] == '~' ? -1 : bytes[i];
        }
        EncodedMessage message = new EncodedMessage(bytes);

        EncodedMessage copy = message.with(message.header(), message.properties());

        assertThat(copy.bytes()).hasSameSizeAs(bytes);
        assertThat(copy.header().correlation()).isEqualTo("???\uFFFD");
    }

    @Test
    void expirationIsNeverOrLaterThanSending() {
        assertThat(header(4, 0, null).expiration()).isZero();
        assertThat(header(4, 500, null).expiration()).isEqualTo(1500);
        assertThat(header(4, Long.MAX_VALUE, null).expiration()).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void refusesAHeaderOutOfRange() {
        for (Header header : List.of(header(10, 0, null), header(-1, 0, null), header(4, -1, null), header(4, 0, 7))) {
            byte[] bytes = encode(header, Map.of());
            assertThatExceptionOfType(MalformedException.class).isThrownBy(() -> new EncodedMessage(bytes));
        }
    }

    @Test
    void refusesToWriteOtherObjects() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Values.write(ID, new Encoder(0)))
                .withMessageContaining(Id.class.getName());
    }

    @Test
    void aDamagedMessageIsRefusedAtOnceOrNeverFails() {
        Damage.assertOnlyMalformed(List.of(encode(header(4, 500, new byte[] {1}), properties())), bytes -> {
            EncodedMessage message = new EncodedMessage(bytes);
            try {
                assertThat(message.properties()).doesNotContainKey("missing");
                assertThat(message.property("missing".getBytes(UTF_8))).isNull();
            } catch (MalformedException late) {
                throw new IllegalStateException(late);
            }
        });
    }

    private static Header header(int priority, long timeToLive, Object correlation) {
        return new Header(BodyKind.NONE, false, priority, ID, 1000, timeToLive, 0, QUEUE, null, correlation, null);
    }

    private static Map<String, Object> properties() {
        Object[] values = {
            null,
            true,
            Byte.MIN_VALUE,
            Short.MIN_VALUE,
            Character.MAX_VALUE,
            Integer.MIN_VALUE,
            Long.MIN_VALUE,
            Float.NaN,
            Float.MIN_VALUE,
            -0.0,
            "",
            "😀".repeat(40),
            new byte[] {1, 2}
        };
        Map<String, Object> properties = new LinkedHashMap<>();
        for (Object value : values) {
            properties.put("é" + properties.size(), value);
        }
        return properties;
    }

    private static byte[] encode(Header header, Map<String, ?> properties) {
        Encoder out = new Encoder(0);
        EncodedMessage.writeEnvelope(header, properties, out);
        return out.raw(BODY, 0, BODY.length).toBytes();
    }
}
