package dev.detent.server.messagefile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.detent.server.json.BadFileException;
import dev.detent.wire.Address;
import dev.detent.wire.Encoder;
import dev.detent.wire.Id;
import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.Header;
import dev.detent.wire.message.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MessageFileTest {
    private static final Address QUEUE = Address.queue("orders");

    /** As version 1 was first written. Files outlive the program, so this must always read. */
    private static final String SAMPLE = """
            {"format":"detent-messages","version":1,"queue":"orders","exported":"1970-01-01T00:00:00Z"}
            {"id":"ID:000000000000000100000000000000020000000000000003","timestamp":"1970-01-01T00:00:01.250Z",\
            "destination":{"queue":"orders"},"persistent":true,"priority":4,"properties":{"amount":{"int":250}},\
            "text":"ten bolts","checksum":"baa9cee2"}
            {"end":1}
            """;

    @TempDir
    Path folder;

    private final Random random = new Random(20270102);

    @Test
    void anyMessageComesBackByteForByte() throws IOException {
        List<byte[]> messages = Stream.generate(this::anyMessage).limit(3000).toList();

        byte[] file = write(messages);

        assertThat(read(file)).containsExactlyElementsOf(messages);
        assertThat(new String(file, UTF_8).split("\n")).hasSize(messages.size() + 2);
    }

    @Test
    void writesTheDocumentedForm() throws IOException {
        assertThat(new String(write(List.of(sample())), UTF_8)).isEqualTo(SAMPLE);
    }

    @Test
    void readsAFileAsOtherProgramsSaveIt() throws IOException {
        String saved = "\uFEFF" + SAMPLE.replace(",\"", ",\n  \"").replace("\n", "\r\n") + "\r\n";

        assertThat(read(saved.getBytes(UTF_8))).containsExactly(sample());
    }

    @Test
    void takesAnEditOnceTheChecksAreRemoved() throws IOException {
        String edited = SAMPLE.replaceAll(",\"checksum\":\"\\w+\"", "")
                .replace("bolts", "screws")
                .replace("\"end\":1", "\"end\":null");

        assertThat(read(edited.getBytes(UTF_8)))
                .singleElement()
                .satisfies(message -> assertThat(new String(message, UTF_8)).endsWith("ten screws"));
    }

    @Test
    void refusesAFileThatIsCutAnywhere() {
        byte[] whole = SAMPLE.strip().getBytes(UTF_8);
        for (int length = 0; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatExceptionOfType(BadFileException.class)
                    .as("cut at %d", length)
                    .isThrownBy(() -> read(cut))
                    .withMessageMatching(".*, line \\d, column \\d+: .*");
        }
    }

    @Test
    void noFlippedBitChangesAMessageUnnoticed() throws IOException {
        List<byte[]> messages = Stream.generate(this::anyMessage).limit(3).toList();
        byte[] file = write(messages);
        for (int at = 0; at < file.length; at++) {
            byte[] damaged = file.clone();
            damaged[at] ^= (byte) (1 << random.nextInt(Byte.SIZE));
            try {
                assertThat(read(damaged)).as("damage at %d", at).containsExactlyElementsOf(messages);
            } catch (BadFileException refused) {
                assertThat(refused).hasMessageContaining("messages.jsonl");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bolts          | boats           | line 2 | does not match its checksum
            "priority":4   | "priority":10   | line 2 | from 0 to 9
            "priority":4,  | ''              | line 2 | has no "priority"
            "priority"     | "prioritt"      | line 2 | no member "prioritt"
            {"int":250}    | 250             | line 2 | a value with its type
            {"int":250}    | {"long":"x"}    | line 2 | not a long
            "text"         | "map":{},"text" | line 2 | second body
            "version":1    | "version":2     | line 1 | has format 2, but this release of Detent reads only up to format 1
            "end":1        | "end":2         | line 3 | is 1, and should be 2
            {"end":1}      | {"end":1} {}    | line 3 | follows the end
            {"end":1}      | ''              | line   | ends after message 1
            """)
    void namesThePlaceAndCauseOfAFault(String right, String wrong, String place, String cause) {
        assertThatExceptionOfType(BadFileException.class)
                .isThrownBy(() -> read(SAMPLE.replace(right, wrong).getBytes(UTF_8)))
                .withMessageContainingAll(place, cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "DEFINE QLOCAL(A)", "[1]", "{\"id\":1}", "{\"format\":\"other\"}", "PK\3\4\24\0"})
    void refusesAForeignFile(String text) {
        assertThatExceptionOfType(BadFileException.class)
                .isThrownBy(() -> read(text.getBytes(UTF_8)))
                .withMessageContaining("not a file that `detent export` wrote");
    }

    private static byte[] write(List<byte[]> messages) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        MessageWriter writer = new MessageWriter(file, QUEUE, null, Instant.EPOCH);
        for (byte[] message : messages) {
            writer.write(message, 1);
        }
        writer.finish();
        return file.toByteArray();
    }

    private List<byte[]> read(byte[] content) throws IOException {
        List<byte[]> messages = new ArrayList<>();
        MessageReader.read(
                Files.write(folder.resolve("messages.jsonl"), content),
                message -> messages.add(message.encodeFor(QUEUE, true)));
        return messages;
    }

    private static byte[] sample() {
        Header header = new Header(BodyKind.TEXT, true, 4, new Id(1, 2, 3), 1250, 0, 0, QUEUE, null, null, null);
        Encoder out = new Encoder(64);
        EncodedMessage.writeEnvelope(header, Map.of("amount", 250), out);
        return raw(out.int8(1), "ten bolts".getBytes(UTF_8)).toBytes();
    }

    private byte[] anyMessage() {
        BodyKind kind = any(BodyKind.values());
        Header header = new Header(
                kind,
                random.nextBoolean(),
                random.nextInt(10),
                new Id(random.nextLong(), random.nextLong(), random.nextLong()),
                random.nextLong(),
                any(0L, 5000L, Long.MAX_VALUE),
                0,
                QUEUE,
                any(null, new Address(any(Address.Kind.values()), anyText())),
                any(null, anyText(), anyBytes()),
                any(null, anyText()));
        Encoder out = new Encoder(64);
        EncodedMessage.writeEnvelope(header, anyMap(), out);
        if (random.nextInt(5) == 0 || kind == BodyKind.BYTES || kind == BodyKind.OBJECT) {
            raw(random.nextBoolean() ? out.int8(1) : out, anyBytes());
        } else if (kind == BodyKind.TEXT) {
            raw(out.int8(1), anyText().repeat(any(1, 1, 1, 1, 1, 1, 1, 2000)).getBytes(UTF_8));
        } else if (kind != BodyKind.NONE) {
            anyMap().forEach((name, value) -> Values.write(value, kind == BodyKind.MAP ? out.text(name) : out));
        }
        return out.toBytes();
    }

    private Map<String, Object> anyMap() {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int left = random.nextInt(5); left > 0; left--) {
            map.put(anyText(), anyValue());
        }
        return map;
    }

    private Object anyValue() {
        return any(
                null,
                random.nextBoolean(),
                (byte) random.nextInt(),
                (short) random.nextInt(),
                any((char) random.nextInt(), '\uD800', '\n'),
                random.nextInt(),
                random.nextLong(),
                any(Float.intBitsToFloat(random.nextInt()), Float.NaN, Float.intBitsToFloat(0xffc00001), -0f),
                any(Double.longBitsToDouble(random.nextLong()), Double.longBitsToDouble(-1), Double.NEGATIVE_INFINITY),
                anyText(),
                anyBytes());
    }

    private String anyText() {
        StringBuilder text = new StringBuilder();
        for (int left = random.nextInt(8); left > 0; left--) {
            text.append(any("a", "b", "\"", "\\", "\n", "\0", "\u007f", "é", "\u2028", "\uFFFF", "😀"));
        }
        return text.toString();
    }

    private byte[] anyBytes() {
        byte[] bytes = new byte[random.nextInt(8)];
        random.nextBytes(bytes);
        return bytes;
    }

    @SafeVarargs
    private <V> V any(V... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static Encoder raw(Encoder out, byte[] bytes) {
        return out.raw(bytes, 0, bytes.length);
    }
}
