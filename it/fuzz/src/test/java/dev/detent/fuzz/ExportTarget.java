package dev.detent.fuzz;

import dev.detent.server.json.BadFileException;
import dev.detent.server.messagefile.FiledMessage;
import dev.detent.server.messagefile.MessageReader;
import dev.detent.server.messagefile.MessageWriter;
import dev.detent.wire.message.EncodedMessage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The input is a file for {@code detent import}. */
final class ExportTarget extends Target {
    @Override
    List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (byte[] message : Samples.messages()) {
            byte[] file = export(message);
            String unchecked = new String(file, StandardCharsets.UTF_8).replaceFirst(",\"checksum\":\"\\w+\"", "");
            seeds.add(file);
            seeds.add(unchecked.getBytes(StandardCharsets.UTF_8));
        }
        return seeds;
    }

    @Override
    boolean take(byte[] input) throws IOException {
        List<FiledMessage> messages;
        try {
            messages = read(input);
        } catch (BadFileException e) {
            return explained(e);
        }
        for (FiledMessage message : messages) {
            requireRoundTrip(encode(message));
        }
        return true;
    }

    static void requireRoundTrip(byte[] encoded) throws IOException {
        EncodedMessage message = new EncodedMessage(encoded);
        byte[] expected = message.with(message.header(), message.properties()).bytes();
        List<FiledMessage> read = read(export(encoded));
        require(read.size() == 1 && Arrays.equals(encode(read.get(0)), expected), "An export reads back", read);
    }

    private static byte[] encode(FiledMessage message) {
        byte[] body = new byte[message.body().remaining()];
        message.body().duplicate().get(body);
        return EncodedMessage.of(message.header(), message.properties(), body).bytes();
    }

    private static byte[] export(byte[] message) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        MessageWriter writer = new MessageWriter(file, Samples.QUEUE, null, Instant.EPOCH);
        writer.write(message, 2);
        writer.finish();
        return file.toByteArray();
    }

    private static List<FiledMessage> read(byte[] bytes) throws IOException {
        Path file = Files.createTempFile("detent-fuzz", ".jsonl");
        try {
            List<FiledMessage> messages = new ArrayList<>();
            MessageReader.read(Files.write(file, bytes), messages::add);
            return messages;
        } finally {
            Files.delete(file);
        }
    }
}
