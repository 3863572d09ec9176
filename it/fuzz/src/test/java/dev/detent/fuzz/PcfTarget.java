package dev.detent.fuzz;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.admin.pcf.PcfCommands;
import dev.detent.admin.pcf.ReplyQueue;
import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.mq.PcfWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The input is the body of a PCF command. Its count of parameters is made right, unless it has a reason code. */
final class PcfTarget extends EngineTarget {
    private static final int HEADER_BYTES = 36;
    private static final int REASON_OFFSET = 28;
    private static final int COUNT_OFFSET = 32;
    private static final int UNEXPECTED_ERROR = 2195;

    // MQ's numbers for parameters.
    private static final int FIRST_TEXT = 2000;
    private static final int QUEUE = 2016;
    private static final int QUEUE_TYPE = 20;
    private static final int PROFILE = 3067;
    private static final int OBJECT_TYPE = 1016;

    @Override
    List<byte[]> seeds() {
        return Stream.of(
                        command(1).string(2006, "E", 48),
                        command(2).integers(1001, 1009),
                        command(5).string(2012, "N", 48).string(2001, "program", 0),
                        command(8).string(QUEUE, "Q", 48).integer(QUEUE_TYPE, 1).integer(15, 9),
                        command(10).string(3001, "Q", 0).string(3002, "N", 0).integer(QUEUE_TYPE, 1),
                        command(11).string(QUEUE, "N", 0).integer(QUEUE_TYPE, 3).string(2002, "Q", 0),
                        command(12).string(QUEUE, "E", 0).integer(1007, 1),
                        command(13).string(QUEUE, "*", 0).integers(1002, 3, 15),
                        command(17).string(QUEUE, "Q", 0),
                        command(18).string(QUEUE, "*", 0),
                        command(38).integer(1017, 1).string(3014, "DISPLAY QMGR", 0),
                        command(41).string(QUEUE, "Q", 0).integer(1103, 1105),
                        command(87).integer(1228, 64).string(PROFILE, "*", 0).integer(OBJECT_TYPE, 1),
                        command(90)
                                .string(PROFILE, "Q*", 0)
                                .integer(OBJECT_TYPE, 1)
                                .strings(3066, List.of("g", "h"), 4)
                                .integers(1116, 2),
                        command(172).string(2092, "N", 0).string(2094, "a/b", 0),
                        new PcfWriter(head(174), LITTLE_ENDIAN).string(2092, "*", 0))
                .map(PcfWriter::toBytes)
                .toList();
    }

    /** A whole structure for each parameter in the product's table, and a filter of each type. */
    @Override
    List<byte[]> dictionary() throws IOException {
        List<byte[]> structures = new ArrayList<>();
        try (InputStream table = PcfCommands.class.getResourceAsStream("parameters.txt")) {
            for (String line : new String(table.readAllBytes(), UTF_8)
                    .lines()
                    .filter(row -> row.matches("\\d.*"))
                    .toList()) {
                int id = Integer.parseInt(line.split("\\D", 2)[0]);
                byte[] bytes = (id > FIRST_TEXT
                                ? command(0).string(id, "Q", 0)
                                : command(0).integer(id, 1))
                        .toBytes();
                structures.add(Arrays.copyOfRange(bytes, HEADER_BYTES, bytes.length));
            }
        }
        structures.add(integers(13, 20, 3, 4, 0));
        structures.add(integers(14, 28, 2013, 18, 0, 1, '*' << 24));
        return structures;
    }

    @Override
    boolean take(byte[] input) throws IOException {
        LateEngine engine = new LateEngine(Samples::furnishedEngine);
        List<ReplyQueue.Reply> replies = new ArrayList<>();
        byte[] message = Samples.message(BodyKind.BYTES, Samples.QUEUE, 0, Map.of(), recounted(input));
        new PcfCommands(engine, ZoneOffset.UTC).serve(new EncodedMessage(message), replies::addAll);
        require(!replies.isEmpty(), "A command is answered", replies);
        int reason = 0;
        for (int i = 0; i < replies.size(); i++) {
            reason = checkReply(replies.get(i), i + 1, i == replies.size() - 1);
        }
        if (engine.changed() != null) {
            MqscTarget.requireLasting(engine.changed());
        }
        return reason == 0;
    }

    /** Returns its reason code. */
    private static int checkReply(ReplyQueue.Reply reply, int number, boolean last) {
        ByteBuffer body = ByteBuffer.wrap(reply.body()).order(reply.body()[0] == 0 ? BIG_ENDIAN : LITTLE_ENDIAN);
        Map<String, Object> properties = reply.properties();
        require(body.getInt(16) == number && (body.getInt(20) == 1) == last, "Replies are in sequence", properties);
        int end = HEADER_BYTES;
        for (int left = body.getInt(COUNT_OFFSET); left > 0; left--) {
            end += body.getInt(end + Integer.BYTES);
        }
        require(end == body.limit(), "A reply's structures fill it", properties);
        int reason = body.getInt(REASON_OFFSET);
        require(reason != UNEXPECTED_ERROR, "No command meets a fault", properties);
        require(reason == 0 || properties.containsKey("JMS_Detent_Explanation"), "A failure says why", reason);
        return reason;
    }

    private static byte[] recounted(byte[] input) {
        ByteBuffer body = ByteBuffer.wrap(input.clone());
        if (input.length < HEADER_BYTES || input[0] != 0 || body.getInt(REASON_OFFSET) != 0) {
            return input;
        }
        int count = 0;
        for (long at = HEADER_BYTES; at + 2 * Integer.BYTES <= input.length; count++) {
            at += Math.max(1, body.getInt((int) at + Integer.BYTES));
        }
        return body.putInt(COUNT_OFFSET, count).array();
    }

    private static byte[] integers(int... fields) {
        ByteBuffer bytes = ByteBuffer.allocate(fields.length * Integer.BYTES);
        bytes.asIntBuffer().put(fields);
        return bytes.array();
    }

    private static PcfWriter command(int number) {
        return new PcfWriter(head(number), BIG_ENDIAN);
    }

    private static PcfWriter.Head head(int command) {
        return new PcfWriter.Head(1, command, 1, true, 0, 0);
    }
}
