package dev.detent.wire.frame;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import dev.detent.wire.MalformedException;
import dev.detent.wire.Refusal;
import java.util.List;
import java.util.Map;

/** A frame from engine to client. None is sent before the state that it shows is durable. */
public sealed interface Response extends Frame {
    /** The number of the call that this answers. */
    default long call() {
        return NO_CALL;
    }

    static Response read(Decoder in) {
        int type = in.int8();
        return switch (type) {
            case 1 -> Welcome.read(in);
            case 2 -> new Ping();
            case 3 -> new Pong();
            case 4 -> new Closing(in.constant(Refusal.Code.values()), in.text());
            case 5 -> new Done(in.number());
            case 6 -> new Failed(in.number(), in.constant(Refusal.Code.values()), in.text());
            case 7 -> new Deliver(in.count(), in.count(), in.count(), in.number(), in.bytes());
            case 8 -> new SendCredit(in.count(), in.count());
            case 9 -> new Page(in.number(), in.list(Page.Item::read), in.number());
            case 10 -> new Rows(in.number(), in.list(AdminCommand::readRow));
            default -> throw new MalformedException("unknown response type " + type);
        };
    }

    /**
     * Answers {@link Request.Hello}.
     *
     * @param incarnation with {@code connection}, the start of each ID that this client mints
     * @param heartbeatInterval milliseconds of silence before a ping, or 0 for no pings
     * @param heartbeatTimeout milliseconds of further silence before the peer counts as dead
     * @param sendWindow the send credit, in bytes, with which a session starts; it may send while it has any
     */
    record Welcome(
            String engine,
            long incarnation,
            long connection,
            long heartbeatInterval,
            long heartbeatTimeout,
            int maxMessageBytes,
            int sendWindow,
            int maxSessions)
            implements Response {
        private static Welcome read(Decoder in) {
            return new Welcome(
                    in.text(), in.int64(), in.number(), in.number(), in.number(), in.count(), in.count(), in.count());
        }

        @Override
        public void writeFields(Encoder out) {
            out.int8(1).text(engine).int64(incarnation).number(connection);
            out.number(heartbeatInterval).number(heartbeatTimeout);
            out.number(maxMessageBytes).number(sendWindow).number(maxSessions);
        }
    }

    /** Asks a silent client for a {@link Request.Pong}. */
    record Ping() implements Response {
        @Override
        public void writeFields(Encoder out) {
            out.int8(2);
        }
    }

    /** Answers a {@link Request.Ping}. */
    record Pong() implements Response {
        @Override
        public void writeFields(Encoder out) {
            out.int8(3);
        }
    }

    /** The last frame of a connection that the engine ends. An unanswered call may or may not have taken effect. */
    record Closing(Refusal.Code code, String reason) implements Response {
        @Override
        public void writeFields(Encoder out) {
            out.int8(4).constant(code).text(reason);
        }
    }

    record Done(long call) implements Response {
        @Override
        public void writeFields(Encoder out) {
            out.int8(5).number(call);
        }
    }

    /** A refusal. With {@link #NO_CALL} it is that of a pipelined send outside a transaction. */
    record Failed(long call, Refusal.Code code, String reason) implements Response {
        @Override
        public void writeFields(Encoder out) {
            out.int8(6).number(call).constant(code).text(reason);
        }
    }

    /**
     * The consumer's next delivery.
     *
     * @param round 0 at first; a delivery of an earlier round was given back while on its way, and is dropped
     * @param deliveryCount 1 for a message that no application can have seen
     * @param lifetime the milliseconds left, or 0 for no limit
     */
    @SuppressWarnings("ArrayRecordComponent") // Messages are passed on, never copied or compared.
    record Deliver(int consumer, int round, int deliveryCount, long lifetime, byte[] message) implements Response {
        @Override
        public void writeFields(Encoder out) {
            out.int8(7).number(consumer).number(round).number(deliveryCount);
            out.number(lifetime).bytes(message);
        }
    }

    /** Adds to a session's send credit. */
    record SendCredit(int session, int bytes) implements Response {
        @Override
        public void writeFields(Encoder out) {
            out.int8(8).number(session).number(bytes);
        }
    }

    /** Some of a queue's messages, maybe none. {@code next} is {@link #END} after the last. */
    record Page(long call, List<Item> items, long next) implements Response {
        public static final long END = Long.MAX_VALUE;

        /** A message, with the count that its next delivery would have. */
        @SuppressWarnings("ArrayRecordComponent") // Messages are passed on, never copied or compared.
        public record Item(int deliveryCount, byte[] message) {
            private static Item read(Decoder in) {
                return new Item(in.count(), in.bytes());
            }

            private void write(Encoder out) {
                out.number(deliveryCount).bytes(message);
            }
        }

        @Override
        public void writeFields(Encoder out) {
            out.int8(9).number(call).list(items, Item::write).number(next);
        }
    }

    record Rows(long call, List<Map<String, String>> rows) implements Response {
        @Override
        public void writeFields(Encoder out) {
            out.int8(10).number(call).list(rows, AdminCommand::writeRow);
        }
    }
}
