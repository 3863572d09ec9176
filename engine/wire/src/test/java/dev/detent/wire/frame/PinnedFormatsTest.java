package dev.detent.wire.frame;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Encoder;
import dev.detent.wire.Formats;
import dev.detent.wire.Refusal;
import dev.detent.wire.Start;
import dev.detent.wire.XaStep;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.Entity;
import dev.detent.wire.admin.ObjectType;
import dev.detent.wire.admin.Right;
import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Other releases store and send these too. A change needs a new level or version: see docs/records.md. */
class PinnedFormatsTest {
    private static final HexFormat HEX = HexFormat.of();

    @Test
    void storedConstantsKeepTheirCodes() throws IOException {
        assertPinned(
                "constants-" + Formats.LEVEL,
                codesOf(
                        Address.Kind.class,
                        Start.Kind.class,
                        BodyKind.class,
                        AdminCommand.Subject.class,
                        Entity.Kind.class,
                        ObjectType.class,
                        Right.class));
    }

    /** A store leaves out an attribute that has its default, so a new default would alter every object in it. */
    @Test
    void attributesKeepTheirNamesDefaultsAndWords() throws IOException {
        assertPinned(
                "attributes-" + Formats.LEVEL,
                Stream.of(Attribute.values())
                        .map(each -> each + "(" + each.in(Map.of()) + ") "
                                + each.form().kind() + " " + each.form().words())
                        .sorted());
    }

    @Test
    void valuesKeepTheirBytes() throws IOException {
        List<Object> values =
                Arrays.asList(null, true, (byte) -2, (short) -3, '€', -4, -5L, 1.5f, 2.5, "€", new byte[] {6});

        assertPinned("values-" + Formats.LEVEL, values.stream().map(value -> {
            Encoder out = new Encoder(16);
            Values.write(value, out);
            return HEX.formatHex(out.toBytes());
        }));
    }

    @Test
    void framesKeepTheirBytes() throws IOException {
        Stream<String> frames = Stream.concat(Frames.requests().stream(), Frames.responses().stream())
                .map(frame -> frame.getClass().getSimpleName() + " " + HEX.formatHex(Frames.fields(frame)));
        Stream<String> codes =
                codesOf(AdminCommand.Verb.class, Refusal.Code.class, XaStep.class, Response.Members.Role.class);

        assertPinned("protocol-" + Frame.VERSION, Stream.concat(frames, codes));
    }

    private static Stream<String> codesOf(Class<?>... enums) {
        return Stream.of(enums).flatMap(type -> {
            Object[] constants = type.getEnumConstants();
            String name =
                    type.getCanonicalName().substring(type.getPackageName().length() + 1);
            return IntStream.range(0, constants.length)
                    .mapToObj(code -> name + " " + code + " " + ((Enum<?>) constants[code]).name());
        });
    }

    private static void assertPinned(String name, Stream<String> lines) throws IOException {
        Path file = Path.of("src/test/formats", name + ".txt");
        List<String> current = lines.toList();
        if (Boolean.getBoolean("pin")) {
            Files.write(file, current);
        }
        assertThat(current)
                .as("%s, which docs/records.md explains", file)
                .containsExactlyElementsOf(Files.readAllLines(file));
    }
}
