package dev.detent.wire.frame;

import static dev.detent.wire.frame.Frames.fields;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.Damage;
import dev.detent.wire.Decoder;
import dev.detent.wire.Login;
import dev.detent.wire.MalformedException;
import dev.detent.wire.Mark;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FrameTest {
    @Test
    void everyFrameHasASample() {
        assertThat(Frames.requests().stream().<Class<?>>map(Object::getClass))
                .containsOnly(Request.class.getPermittedSubclasses());
        assertThat(Frames.responses().stream().<Class<?>>map(Object::getClass))
                .containsOnly(Response.class.getPermittedSubclasses());
    }

    @ParameterizedTest
    @MethodSource({"dev.detent.wire.frame.Frames#requests", "dev.detent.wire.frame.Frames#responses"})
    void readsBackWholeAndNotInPart(Frame frame) {
        Function<Decoder, Frame> reader = frame instanceof Request ? Request::read : Response::read;
        byte[] bytes = fields(frame);

        Decoder in = new Decoder(bytes);
        assertThat(reader.apply(in))
                .hasSameClassAs(frame)
                .usingRecursiveComparison()
                .isEqualTo(frame);
        assertThat(in.remaining()).isZero();

        for (int length = 0; length < bytes.length; length++) {
            Decoder part = new Decoder(bytes, 0, length);
            assertThatExceptionOfType(MalformedException.class).isThrownBy(() -> reader.apply(part));
        }
    }

    @Test
    void damageIsOnlyEverMalformed() {
        Damage.assertOnlyMalformed(
                Frames.requests().stream().map(Frames::fields).toList(), bytes -> Request.read(new Decoder(bytes)));
        Damage.assertOnlyMalformed(
                Frames.responses().stream().map(Frames::fields).toList(), bytes -> Response.read(new Decoder(bytes)));
    }

    @Test
    void namesAnotherProtocolOrVersion() {
        assertMalformed(
                fields(new Request.Hello(98, 99, 0, 0, null, null, "")),
                "the client speaks protocol versions 98 to 99, and the engine version 1. Upgrade the engine");
        assertMalformed(
                fields(new Request.Hello(0, 0, 0, null, null)),
                "version 0, and the engine version 1. Upgrade the client");

        byte[] foreign = fields(new Request.Hello(Frame.VERSION, 0, 0, null, null));
        Arrays.fill(foreign, 1, 5, (byte) 'x');
        assertMalformed(foreign, "not that of a Detent client");
    }

    @Test
    void limitsListsThatTakeFarMoreMemoryThanBytes() {
        List<Mark> marks = Collections.nCopies(Mark.MAX_PER_FRAME + 1, new Mark(1, 1));
        assertMalformed(fields(new Request.Commit(1, 1, marks)), "over the limit of 1000000");
        assertMalformed(fields(new Request.Rollback(1, 1, marks)), "over the limit of 1000000");

        AdminCommand wide = Frames.alter(IntStream.range(0, 1025).boxed().collect(toMap(i -> "a" + i, i -> "")));
        assertMalformed(fields(new Request.Admin(1, "", List.of(wide))), "over the limit of 1024");
    }

    @Test
    void secretsStayOutOfText() {
        Request admin =
                new Request.Admin(1, "s3cret", List.of(AdminCommand.display(AdminCommand.Subject.QUEUE, "orders")));
        assertThat(admin.toString()).contains("orders").doesNotContain("s3cret");
        UUID identity = new UUID(1, 2);
        Request hello = new Request.Hello(Frame.VERSION, 0, 0, identity, new Login("ada", "s3cret"));
        assertThat(hello.toString()).contains("ada").doesNotContain("s3cret", identity.toString());
    }

    private static void assertMalformed(byte[] request, String reason) {
        assertThatExceptionOfType(MalformedException.class)
                .isThrownBy(() -> Request.read(new Decoder(request)))
                .withMessageContaining(reason);
    }
}
