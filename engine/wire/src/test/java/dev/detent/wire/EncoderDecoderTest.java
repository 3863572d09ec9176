package dev.detent.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncoderDecoderTest {
    private static final HexFormat HEX = HexFormat.of();

    @ParameterizedTest
    @CsvSource({"0, 00", "127, 7f", "128, 8001", "300, ac02", "9223372036854775807, ffffffffffffffff7f"})
    void numbersTakeSevenBitsToAByte(long value, String hex) {
        assertThat(HEX.formatHex(new Encoder(0).number(value).toBytes())).isEqualTo(hex);
        assertThat(new Decoder(HEX.parseHex(hex)).number()).isEqualTo(value);
    }

    @Test
    void fixedWidthNumbersAreBigEndian() {
        assertThat(HEX.formatHex(new Encoder(0).int32(0x01020304).int64(-2).toBytes()))
                .isEqualTo("01020304fffffffffffffffe");
    }

    @Test
    void readsBackEachKindOfField() {
        Encoder out =
                new Encoder(1).int8(-3).bool(true).int32(Integer.MIN_VALUE).int64(Long.MIN_VALUE);
        out.text("größe 😀\0").optionalText(null).optionalText("").bytes(new byte[] {1, 2});
        out.constant(Address.Kind.TOPIC).list(List.of("a", "b"), (item, to) -> to.text(item));

        Decoder in = new Decoder(out.view());
        assertThat(in.int8()).isEqualTo((byte) -3);
        assertThat(in.bool()).isTrue();
        assertThat(in.int32()).isEqualTo(Integer.MIN_VALUE);
        assertThat(in.int64()).isEqualTo(Long.MIN_VALUE);
        assertThat(in.text()).isEqualTo("größe 😀\0");
        assertThat(in.optionalText()).isNull();
        assertThat(in.optionalText()).isEmpty();
        assertThat(in.bytes()).containsExactly(1, 2);
        assertThat(in.constant(Address.Kind.values())).isEqualTo(Address.Kind.TOPIC);
        assertThat(in.list(Decoder::text)).containsExactly("a", "b");
        assertThat(in.remaining()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "80, has only 0 left",
        "0501, a field of 5 bytes has only 1 left",
        "ffffffff07, a field of 2147483647 bytes",
        "8080808008, longer than 31 bits",
        "ffffffffffffffffff01, longer than 63 bits"
    })
    void refusesALengthThatTheBytesDoNotBearOut(String hex, String reason) {
        assertThatExceptionOfType(MalformedException.class)
                .isThrownBy(new Decoder(HEX.parseHex(hex))::bytes)
                .withMessageContaining(reason);
    }

    @Test
    void staysWithinItsSlice() {
        Decoder in = new Decoder(
                ByteBuffer.wrap(new byte[] {1, 2, 3, 4}, 1, 2).slice().position(1));
        assertThat(in.int8()).isEqualTo((byte) 3);
        assertThatExceptionOfType(MalformedException.class).isThrownBy(in::int8);
    }

    @Test
    void dropsWhatWasSentAndLetsLargeBuffersGo() {
        Encoder out = new Encoder(4).raw(new byte[100], 0, 100).int8(7);
        out.dropFirst(99);
        assertThat(out.toBytes()).containsExactly(0, 7);

        out.clear(8);
        assertThat(out.size()).isZero();
        assertThat(out.array()).hasSize(8);
    }
}
