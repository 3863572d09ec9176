package dev.detent.wire.frame;

import static dev.detent.wire.frame.Frames.stream;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.detent.wire.Damage;
import dev.detent.wire.Encoder;
import dev.detent.wire.MalformedException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FrameBufferTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 3, 17, 1000, 100_000, 2_000_000})
    void anySplitGivesTheSameFrames(int longestPiece) {
        Random random = new Random(longestPiece);
        List<Request> sent = new ArrayList<>();
        for (int size : new int[] {10, 5000, 300_000, 600_000}) {
            byte[] message = new byte[size];
            random.nextBytes(message);
            sent.add(new Request.Send(1, true, 2, message));
            sent.addAll(Frames.requests());
        }
        Collections.shuffle(sent, random);
        byte[] bytes = stream(sent);

        FrameBuffer<Request> buffer = new FrameBuffer<>(Request::read, 1 << 20);
        List<Request> received = new ArrayList<>();
        int offset = 0;
        while (offset < bytes.length) {
            int length = Math.min(bytes.length - offset, random.nextInt(longestPiece + 1));
            buffer.add(ByteBuffer.wrap(bytes, offset, length));
            offset += length;
            // A reader may also leave whole frames for later.
            if (random.nextBoolean()) {
                received.addAll(drain(buffer));
            }
        }
        received.addAll(drain(buffer));

        assertThat(stream(received)).isEqualTo(bytes);
    }

    @Test
    void takesAFrameAtTheLimitWhichMayChangeBetweenFrames() {
        FrameBuffer<Request> buffer = new FrameBuffer<>(Request::read, 1);
        buffer.add(ByteBuffer.wrap(stream(List.of(new Request.Ping(), new Request.Goodbye(1)))));

        assertThat(buffer.next()).isEqualTo(new Request.Ping());
        buffer.limitFramesTo(2);
        assertThat(buffer.next()).isEqualTo(new Request.Goodbye(1));
        assertThat(buffer.next()).isNull();
    }

    @Test
    void aClaimedLengthTakesNoMemory() {
        // No JVM can make an array of this length.
        FrameBuffer<Request> buffer = new FrameBuffer<>(Request::read, Integer.MAX_VALUE);
        buffer.add(ByteBuffer.wrap(HexFormat.of().parseHex("7fffffff08")));
        assertThat(buffer.next()).isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "00000065, a frame of 101 bytes is over the limit of 100",
        "ffffffff, a frame of 4294967295 bytes",
        "00000000, has only 0 left",
        "0000000100, unknown request type 0",
        "000000020200, 1 bytes follow the last field",
        "000000010401, has only 0 left"
    })
    void namesTheFault(String hex, String reason) {
        FrameBuffer<Request> buffer = new FrameBuffer<>(Request::read, 100);
        buffer.add(ByteBuffer.wrap(HexFormat.of().parseHex(hex)));
        assertThatExceptionOfType(MalformedException.class)
                .isThrownBy(buffer::next)
                .withMessageContaining(reason);
    }

    @Test
    void aDamagedStreamIsOnlyEverMalformed() {
        Damage.assertOnlyMalformed(List.of(stream(Frames.requests())), bytes -> {
            FrameBuffer<Request> buffer = new FrameBuffer<>(Request::read, 1 << 20);
            buffer.add(ByteBuffer.wrap(bytes));
            drain(buffer);
        });
    }

    private static List<Request> drain(FrameBuffer<Request> buffer) {
        List<Request> frames = new ArrayList<>();
        for (Request frame = buffer.next(); frame != null; frame = buffer.next()) {
            frames.add(frame);
        }
        return frames;
    }

    @Test
    void trimmingKeepsAnUnfinishedFrameAndFreesAnEmptyBuffer() {
        Encoder out = new Encoder(16);
        new Request.Piece(1, true, new byte[5000]).write(out);
        FrameBuffer<Request> buffer = new FrameBuffer<>(Request::read, 1 << 20);

        buffer.add(ByteBuffer.wrap(out.array(), 0, 3000));
        buffer.trim(1000);
        buffer.add(ByteBuffer.wrap(out.array(), 3000, out.size() - 3000));
        assertThat(((Request.Piece) buffer.next()).bytes()).hasSize(5000);

        buffer.trim(10_000);
        assertThat(buffer.capacity()).isGreaterThan(5000);
        buffer.trim(1000);
        assertThat(buffer.capacity()).isZero();
    }

    @Test
    void trimmingAfterALargeFrameKeepsTheStartOfTheNext() {
        Request.Credit next = new Request.Credit(1, 2, 3);
        byte[] stream = Frames.stream(List.of(new Request.Piece(1, true, new byte[5000]), next));
        FrameBuffer<Request> buffer = new FrameBuffer<>(Request::read, 1 << 20);
        buffer.add(ByteBuffer.wrap(stream, 0, stream.length - 2));
        assertThat(buffer.next()).isInstanceOf(Request.Piece.class);

        buffer.trim(1000);

        assertThat(buffer.capacity()).isLessThan(1000);
        buffer.add(ByteBuffer.wrap(stream, stream.length - 2, 2));
        assertThat(buffer.next()).isEqualTo(next);
    }
}
