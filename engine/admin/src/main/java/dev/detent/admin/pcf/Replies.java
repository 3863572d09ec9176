package dev.detent.admin.pcf;

import dev.detent.wire.mq.MqProperties;
import dev.detent.wire.mq.PcfWriter;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The replies to one command: numbered, sent in batches, bounded, and with the last one flagged. */
final class Replies {
    static final int MAX_BYTES = 64 << 20;

    /** Says in words what MQ's layout has no room for. */
    static final String EXPLANATION = "JMS_Detent_Explanation";

    private static final int BATCH_BYTES = 64 << 10;
    private static final int RESPONSE = 2;
    private static final int REPLY_MESSAGE = 2;
    private static final int OK = 0;
    private static final int FAILED = 2;

    private final ByteOrder order;
    private final int command;
    private final ReplyQueue replyQueue;
    private final List<ReplyQueue.Reply> batch = new ArrayList<>();
    /** The newest reply waits until it is known whether another follows. */
    private @Nullable Consumer<PcfWriter> held;

    private int count;
    private long bytes;
    private long bytesSent;
    private boolean refused;

    Replies(ByteOrder order, int command, ReplyQueue replyQueue) {
        this.order = order;
        this.command = command;
        this.replyQueue = replyQueue;
    }

    /** Fails the command once its replies cannot be delivered, or have grown too large. */
    void add(Consumer<PcfWriter> contents) throws IOException {
        release();
        if (bytes - bytesSent >= BATCH_BYTES && !flush()) {
            throw undeliverable();
        }
        requireRoom(bytes);
        held = contents;
    }

    boolean isEmpty() {
        return count == 0 && held == null;
    }

    /** Ends a command that succeeded, with an empty reply if it has no other. Returns whether the queue took them. */
    boolean finish(String explanation) throws IOException {
        append(held == null ? reply -> {} : held, true, null, explanation);
        held = null;
        return flush();
    }

    /** Ends an inquiry, which fails if it found nothing, or if any of what it found cannot be delivered. */
    void finishListing(String ifEmpty) throws IOException {
        if (isEmpty()) {
            throw new Failure(Reason.UNKNOWN_OBJECT_NAME, ifEmpty);
        }
        if (!finish("")) {
            throw undeliverable();
        }
    }

    /** Ends a command with MQ's two replies: the cause, and then a summary. */
    void fail(Failure failure) throws IOException {
        release();
        append(failure.detail(), false, failure.reason(), failure.explanation());
        append(reply -> {}, true, Reason.COMMAND_FAILED, failure.explanation());
        flush();
    }

    boolean wasRefused() {
        return refused;
    }

    static void requireRoom(long bytes) {
        if (bytes > MAX_BYTES) {
            throw new Failure(
                    Reason.OBJECT_LIMIT_EXCEEDED,
                    "The replies to one command are limited to " + (MAX_BYTES >> 20) + " MiB: ask for less");
        }
    }

    private static Failure undeliverable() {
        return new Failure(Reason.RESOURCE_PROBLEM, "The reply queue refused a reply, so some are missing");
    }

    private void release() {
        if (held != null) {
            append(held, false, null, "");
            held = null;
        }
    }

    private void append(Consumer<PcfWriter> contents, boolean last, @Nullable Reason reason, String explanation) {
        PcfWriter.Head head = new PcfWriter.Head(
                RESPONSE, command, ++count, last, reason == null ? OK : FAILED, reason == null ? 0 : reason.code());
        PcfWriter writer = new PcfWriter(head, order);
        contents.accept(writer);
        Map<String, Object> properties = MqProperties.of(RequestReader.FORMAT, order);
        properties.put(MqProperties.MESSAGE_TYPE, REPLY_MESSAGE);
        if (!explanation.isEmpty()) {
            properties.put(EXPLANATION, explanation);
        }
        byte[] body = writer.toBytes();
        bytes += body.length;
        batch.add(new ReplyQueue.Reply(properties, body));
    }

    private boolean flush() throws IOException {
        boolean taken = replyQueue.send(List.copyOf(batch));
        batch.clear();
        bytesSent = bytes;
        refused |= !taken;
        return taken;
    }
}
