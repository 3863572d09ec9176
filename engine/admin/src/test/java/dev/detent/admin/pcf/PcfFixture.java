package dev.detent.admin.pcf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.admin.ScriptedEngine;
import dev.detent.wire.Address;
import dev.detent.wire.Encoder;
import dev.detent.wire.Id;
import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.Header;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs each test in both byte orders, on a scripted engine. */
@ParameterizedClass
@ValueSource(booleans = {true, false})
abstract class PcfFixture {
    static final int CHANGE = 8;
    static final int CREATE = 11;
    static final int INQUIRE = 13;
    static final int NAME = 2016;
    static final int TYPE = 20;
    static final int SELECTORS = 1002;

    @Parameter
    boolean bigEndian;

    final ScriptedEngine engine = new ScriptedEngine();
    final Map<String, Object> properties = new HashMap<>();
    final List<ReplyQueue.Reply> replies = new ArrayList<>();
    BodyKind kind = BodyKind.BYTES;
    ReplyQueue replyQueue = replies::addAll;

    ByteOrder order() {
        return bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    }

    Bytes command(int number) {
        return new Bytes(number, order());
    }

    /** Creates the local queue Q. */
    Bytes create() {
        return command(CREATE).text(NAME, "Q").number(TYPE, 1);
    }

    void serve(Bytes request) throws IOException {
        serve(request.toArray());
    }

    void serve(byte[] body) throws IOException {
        Address queue = Address.queue("any");
        Encoder out = new Encoder(256);
        EncodedMessage.writeEnvelope(
                new Header(kind, false, 4, new Id(1, 2, 3), 0, 0, 0, queue, queue, null, null), properties, out);
        out.raw(body, 0, body.length);
        replies.clear();
        new PcfCommands(engine, ZoneOffset.ofHours(2)).serve(new EncodedMessage(out.toBytes()), replyQueue);
    }

    /** A reply as integers, in the order that it declares. A negative index counts from the last. */
    int[] reply(int index) {
        ReplyQueue.Reply reply = replies.get(Math.floorMod(index, replies.size()));
        boolean big = reply.properties().get("JMS_IBM_Encoding").equals(273);
        int[] fields = new int[reply.body().length / 4];
        ByteBuffer.wrap(reply.body())
                .order(big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN)
                .asIntBuffer()
                .get(fields);
        return fields;
    }

    void assertSucceeds(Bytes request) throws IOException {
        serve(request);
        assertThat(reply(0)[7])
                .as("the reason, with %s", replies.get(0).properties())
                .isZero();
    }

    void assertFails(Bytes request, int reason, int... detail) throws IOException {
        serve(request);
        assertFailed(reason, detail);
    }

    /** With {@code detail} the ID and value of the one parameter in the first reply. */
    void assertFailed(int reason, int... detail) {
        assertThat(replies).hasSize(2);
        int command = reply(0)[3];
        assertThat(reply(0)).startsWith(2, 36, 1, command, 1, 0, 2, reason);
        if (detail.length > 0) {
            assertThat(reply(0)).endsWith(reason, 1, 3, 16, detail[0], detail[1]);
        }
        assertThat(reply(1)).containsExactly(2, 36, 1, command, 2, 1, 2, 3008, 0);
    }
}
