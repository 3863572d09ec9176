package dev.detent.wire.frame;

import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import dev.detent.wire.MalformedException;
import dev.detent.wire.Mark;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A frame from client to engine. One with a {@code call} number gets exactly one answer with that number. The client
 * picks the numbers of calls, sessions and consumers, each unique on its connection.
 */
public sealed interface Request extends Frame {
    /** The number that the answer carries. */
    default long call() {
        return NO_CALL;
    }

    static Request read(Decoder in) {
        int type = in.int8();
        return switch (type) {
            case 1 -> Hello.read(in);
            case 2 -> new Ping();
            case 3 -> new Pong();
            case 4 -> new Goodbye(in.number());
            case 5 -> new SetClientId(in.number(), in.text());
            case 6 -> new OpenSession(in.count(), in.bool());
            case 7 -> new CloseSession(in.number(), in.count());
            case 8 -> new Send(in.number(), in.count(), in.bytes());
            case 9 -> new Commit(in.number(), in.count(), in.list(Mark::read, Mark.MAX_PER_FRAME));
            case 10 -> new Rollback(in.number(), in.count(), in.list(Mark::read, Mark.MAX_PER_FRAME));
            case 11 -> OpenConsumer.read(in);
            case 12 -> new CloseConsumer(in.number(), Mark.read(in));
            case 13 -> new Credit(in.count(), in.count(), in.count());
            case 14 -> new Poll(in.number(), in.count());
            case 15 -> new Acknowledge(Mark.read(in));
            case 16 -> new GiveBack(Mark.read(in));
            case 17 -> new Expired(Mark.read(in));
            case 18 -> new Browse(in.number(), Address.read(in), in.optionalText(), in.number());
            case 19 -> new CreateTemporary(in.number(), Address.read(in));
            case 20 -> new DeleteTemporary(in.number(), Address.read(in));
            case 21 -> new Unsubscribe(in.number(), in.text());
            case 22 -> new Admin(in.number(), in.text(), AdminCommand.read(in));
            default -> throw new MalformedException("unknown request type " + type);
        };
    }

    /** The first frame. A heartbeat value is in milliseconds, or {@link #UNSET} to leave it to the engine. */
    record Hello(int version, long heartbeatInterval, long heartbeatTimeout) implements Request {
        public static final long UNSET = -1;

        private static final int MAGIC = 0x44544E54; // "DTNT"

        private static Hello read(Decoder in) {
            if (in.int32() != MAGIC) {
                throw new MalformedException("the greeting is not that of a Detent client");
            }
            int version = in.count();
            if (version != VERSION) {
                throw new MalformedException("the client speaks protocol version " + version + ", not " + VERSION);
            }
            return new Hello(version, in.int64(), in.int64());
        }

        @Override
        public void writeFields(Encoder out) {
            out.int8(1).int32(MAGIC).number(version).int64(heartbeatInterval).int64(heartbeatTimeout);
        }
    }

    /** Asks a silent engine for a {@link Response.Pong}. */
    record Ping() implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(2);
        }
    }

    /** Answers a {@link Response.Ping}. */
    record Pong() implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(3);
        }
    }

    /** Closes all sessions, deletes the connection's temporary destinations and frees its client ID. */
    record Goodbye(long call) implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(4).number(call);
        }
    }

    record SetClientId(long call, String clientId) implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(5).number(call).text(clientId);
        }
    }

    record OpenSession(int session, boolean transacted) implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(6).number(session).bool(transacted);
        }
    }

    /** Rolls back. The deliveries of a consumer that was not closed first all count as seen. */
    record CloseSession(long call, int session) implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(7).number(call).number(session);
        }
    }

    /** Takes the message's length from the session's send credit. With {@link #NO_CALL} it is pipelined. */
    @SuppressWarnings("ArrayRecordComponent") // Messages are passed on, never copied or compared.
    record Send(long call, int session, byte[] message) implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(8).number(call).number(session).bytes(message);
        }
    }

    /** Commits the session's sends, if it is transacted, and acknowledges up to each mark, all as one. */
    record Commit(long call, int session, List<Mark> seen) implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(9).number(call).number(session).list(seen, Mark::write);
        }
    }

    /**
     * Drops the session's uncommitted sends. Each marked consumer gives back what lies after its mark, as in {@link
     * GiveBack}, and what it had not acknowledged up to the mark returns as redelivered.
     */
    record Rollback(long call, int session, List<Mark> seen) implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(10).number(call).number(session).list(seen, Mark::write);
        }
    }

    /** Opens a consumer with no credit. {@code subscription} names a durable subscription to a topic. */
    record OpenConsumer(
            long call,
            int session,
            int consumer,
            Address source,
            @Nullable String selector,
            boolean noLocal,
            @Nullable String subscription)
            implements Request {
        private static OpenConsumer read(Decoder in) {
            return new OpenConsumer(
                    in.number(),
                    in.count(),
                    in.count(),
                    Address.read(in),
                    in.optionalText(),
                    in.bool(),
                    in.optionalText());
        }

        @Override
        public void writeFields(Encoder out) {
            source.write(out.int8(11).number(call).number(session).number(consumer));
            out.optionalText(selector).bool(noLocal).optionalText(subscription);
        }
    }

    /** Gives back what lies after the mark. The rest stays with the session until it is acknowledged or rolled back. */
    record CloseConsumer(long call, Mark seen) implements Request {
        @Override
        public void writeFields(Encoder out) {
            seen.write(out.int8(12).number(call));
        }
    }

    /** Adds to a consumer's credit. The engine delivers while both balances are above zero. */
    record Credit(int consumer, int messages, int bytes) implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(13).number(consumer).number(messages).number(bytes);
        }
    }

    /** Answered after a further delivery to the consumer, or once it has no credit or the engine has nothing for it. */
    record Poll(long call, int consumer) implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(14).number(call).number(consumer);
        }
    }

    /** Acknowledges up to the mark, without waiting to hear that this is stored. */
    record Acknowledge(Mark seen) implements Request {
        @Override
        public void writeFields(Encoder out) {
            seen.write(out.int8(15));
        }
    }

    /**
     * Gives back, unseen, every delivery after the mark. The consumer's credit drops to zero, its round goes up by one,
     * and its deliveries are numbered on from the mark.
     */
    record GiveBack(Mark seen) implements Request {
        @Override
        public void writeFields(Encoder out) {
            seen.write(out.int8(16));
        }
    }

    /** Reports that this one delivery ran out of lifetime in the client, and was passed over. */
    record Expired(Mark delivery) implements Request {
        @Override
        public void writeFields(Encoder out) {
            delivery.write(out.int8(17));
        }
    }

    /** Asks for a {@link Response.Page}. {@code from} is 0, or the {@code next} of the page before. */
    record Browse(long call, Address queue, @Nullable String selector, long from) implements Request {
        @Override
        public void writeFields(Encoder out) {
            queue.write(out.int8(18).number(call));
            out.optionalText(selector).number(from);
        }
    }

    /** The client names a temporary destination with an ID that it mints. */
    record CreateTemporary(long call, Address address) implements Request {
        @Override
        public void writeFields(Encoder out) {
            address.write(out.int8(19).number(call));
        }
    }

    record DeleteTemporary(long call, Address address) implements Request {
        @Override
        public void writeFields(Encoder out) {
            address.write(out.int8(20).number(call));
        }
    }

    record Unsubscribe(long call, String subscription) implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(21).number(call).text(subscription);
        }
    }

    /** Asks for {@link Response.Rows}. */
    record Admin(long call, String token, AdminCommand command) implements Request {
        @Override
        public void writeFields(Encoder out) {
            command.write(out.int8(22).number(call).text(token));
        }

        @Override
        public String toString() {
            return "Admin[" + command + "]"; // The token is a secret.
        }
    }
}
