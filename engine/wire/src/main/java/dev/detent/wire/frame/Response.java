package dev.detent.wire.frame;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.BranchId;
import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import dev.detent.wire.MalformedException;
import dev.detent.wire.Parcel;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.link.Acceptance;
import dev.detent.wire.link.Advert;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
            case 5 -> new Done(in.number(), in.bool());
            case 6 -> new Failed(in.number(), in.constant(Refusal.Code.values()), in.text());
            case 7 -> Deliver.read(in);
            case 8 -> new SendCredit(in.count(), in.count());
            case 9 -> new Page(in.number(), in.list(Parcel::read), in.number());
            case 10 -> new Results(in.number(), in.list(AdminResult::read));
            case 11 -> new Reclaimed(in.number(), in.list(Decoder::count));
            case 12 -> new Piece(in.number(), in.bytes());
            case 13 -> new XaResult(in.number(), in.int32(), in.text());
            case 14 -> new Branches(in.number(), in.list(BranchId::read));
            case 15 -> new BranchAborted(in.count(), BranchId.read(in), in.text());
            case 16 -> new RulesChanged(in.list(Decoder::count));
            case 17 -> new Progress(in.count(), in.number());
            case 18 -> Members.read(in);
            case 19 -> new Barred(in.count(), in.text());
            case 20 -> new Withheld(in.count());
            case 30 -> new ConsumerClosed(in.count());
            case 50 -> new LinkOpened(in.number(), Acceptance.read(in));
            case 51 -> new Arrived(in.number(), in.text());
            case 52 ->
                new Adverts(
                        in.list(Advert::read, Advert.MAX_PER_FRAME),
                        in.list(Advert::read, Advert.MAX_PER_FRAME),
                        in.bool());
            default -> throw new MalformedException("unknown response type " + type);
        };
    }

    /**
     * Answers {@link Request.Hello}.
     *
     * @param version of the protocol, for all that follows on this connection
     * @param store the identity of the engine's durable state: the resource manager, in XA's terms
     * @param incarnation new with each start of the engine; with {@code connection}, the start of each ID that this
     *     client mints
     * @param accountOpenedAt tells this client's account from an earlier one. If it differs from that of the last
     *     welcome that the client heard, {@code past} does not reach back to that connection, and counts as null.
     * @param heartbeatInterval milliseconds of silence before a ping, or 0 for no pings
     * @param heartbeatTimeout milliseconds of further silence before the peer counts as dead
     * @param sendWindow the send credit, in bytes, with which a session starts; it may send while it has any
     * @param user what the client's messages must have as {@code JMSXUserID}, or empty for none
     * @param past null if the engine does not know the client's identity: the outcome of any open call is then unknown
     */
    record Welcome(
            int version,
            String engine,
            String store,
            long incarnation,
            long connection,
            long accountOpenedAt,
            long heartbeatInterval,
            long heartbeatTimeout,
            int maxMessageBytes,
            int sendWindow,
            int maxSessions,
            String user,
            @Nullable Past past)
            implements Response {
        /**
         * What became of a returning client's requests. Its sessions are gone, with their open work rolled back.
         *
         * @param completed the unconfirmed calls that took effect, out of: {@code Send}, {@code Commit}, {@code
         *     DeleteTemporary}, {@code Unsubscribe}, and {@code Xa} from {@code PREPARE} on with the result {@code
         *     XA_OK}. Any other call of those kinds took none, and may be made again.
         * @param lastPipelined the number of the last unanswered {@code Send} that this incarnation took
         */
        public record Past(List<Long> completed, long lastPipelined) {}

        private static Welcome read(Decoder in) {
            return new Welcome(
                    in.count(),
                    in.text(),
                    in.text(),
                    in.int64(),
                    in.number(),
                    in.number(),
                    in.number(),
                    in.number(),
                    in.count(),
                    in.count(),
                    in.count(),
                    in.text(),
                    in.bool() ? new Past(in.list(Decoder::number), in.number()) : null);
        }

        @Override
        public void writeFields(Encoder out) {
            out.int8(1)
                    .number(version)
                    .text(engine)
                    .text(store)
                    .int64(incarnation)
                    .number(connection)
                    .number(accountOpenedAt);
            out.number(heartbeatInterval).number(heartbeatTimeout);
            out.number(maxMessageBytes).number(sendWindow).number(maxSessions).text(user);
            out.bool(past != null);
            if (past != null) {
                out.list(past.completed, (call, list) -> list.number(call)).number(past.lastPipelined);
            }
        }
    }

    /** Asks for a {@link Request.Pong}, behind all the frames that the client has yet to write. */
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

    /** {@code limited} says of a send that its destination has a limit which could refuse the next. */
    record Done(long call, boolean limited) implements Response {
        public Done(long call) {
            this(call, false);
        }

        @Override
        public void writeFields(Encoder out) {
            out.int8(5).number(call).bool(limited);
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
     * @param settled the engine's dealings with the consumer's deliveries up to this number are durable
     * @param durable whether the entry outlives this incarnation of the engine
     * @param lifetime the milliseconds left, or 0 for no limit
     */
    record Deliver(int consumer, int round, long settled, boolean durable, long lifetime, Parcel parcel)
            implements Response {
        private static Deliver read(Decoder in) {
            return new Deliver(in.count(), in.count(), in.number(), in.bool(), in.number(), Parcel.read(in));
        }

        @Override
        public void writeFields(Encoder out) {
            parcel.write(out.int8(7)
                    .number(consumer)
                    .number(round)
                    .number(settled)
                    .bool(durable)
                    .number(lifetime));
        }
    }

    record LinkOpened(long call, Acceptance acceptance) implements Response {
        @Override
        public void writeFields(Encoder out) {
            acceptance.write(out.int8(50).number(call));
        }
    }

    /** Confirms a link's messages up to a number. The obstacle is what keeps the next one waiting, or empty. */
    record Arrived(long sequence, String obstacle) implements Response {
        @Override
        public void writeFields(Encoder out) {
            out.int8(51).number(sequence).text(obstacle);
        }
    }

    /** News of what lies beyond a link. {@code complete} voids all that earlier connections told and this one has not. */
    record Adverts(List<Advert> added, List<Advert> withdrawn, boolean complete) implements Response {
        @Override
        public void writeFields(Encoder out) {
            out.int8(52)
                    .list(added, Advert::write)
                    .list(withdrawn, Advert::write)
                    .bool(complete);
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
    record Page(long call, List<Parcel> items, long next) implements Response {
        public static final long END = Long.MAX_VALUE;

        @Override
        public void writeFields(Encoder out) {
            out.int8(9).number(call).list(items, Parcel::write).number(next);
        }
    }

    /** As from {@link dev.detent.wire.admin.Administrator#exchange}. */
    record Results(long call, List<AdminResult> results) implements Response {
        @Override
        public void writeFields(Encoder out) {
            out.int8(10).number(call).list(results, AdminResult::write);
        }
    }

    /** Lists, by index, the receipts whose entry has gone or was delivered again. Settling those does nothing. */
    record Reclaimed(long call, List<Integer> stale) implements Response {
        @Override
        public void writeFields(Encoder out) {
            out.int8(11).number(call).list(stale, (index, list) -> list.number(index));
        }
    }

    /**
     * Tells a consumer that reads what a topic retains that nothing up to this position is left for it. The first comes
     * before the answer to its opening.
     */
    record Progress(int consumer, long position) implements Response {
        @Override
        public void writeFields(Encoder out) {
            out.int8(17).number(consumer).number(position);
        }
    }

    /** A queue's consumer is closed, as all others can now see. Only the answer to its closing says that this is stored. */
    record ConsumerClosed(int consumer) implements Response {
        @Override
        public void writeFields(Encoder out) {
            out.int8(30).number(consumer);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Messages are passed on, never copied or compared.
    record Piece(long call, byte[] bytes) implements Response {
        @Override
        public void writeFields(Encoder out) {
            out.int8(12).number(call).bytes(bytes);
        }
    }

    /** {@code code} is {@code XA_OK}, {@code XA_RDONLY}, or an error code of {@code XAException} with its reason. */
    record XaResult(long call, int code, String reason) implements Response {
        @Override
        public void writeFields(Encoder out) {
            out.int8(13).number(call).int32(code).text(reason);
        }
    }

    /** The branches that are prepared, or were completed by an administrator and are not yet forgotten. */
    record Branches(long call, List<BranchId> branches) implements Response {
        @Override
        public void writeFields(Encoder out) {
            out.int8(14).number(call).list(branches, BranchId::write);
        }
    }

    /**
     * Says that a branch which a session is working in, or has suspended, was rolled back. Only the client knows which
     * of a working session's deliveries belong to it, so it must return them with a {@link Request.Rollback}.
     */
    record BranchAborted(int session, BranchId branch, String reason) implements Response {
        @Override
        public void writeFields(Encoder out) {
            branch.write(out.int8(15).number(session));
            out.text(reason);
        }
    }

    /**
     * Says that an administrator has changed something, so that no destination is sure to take a pipelined send. The
     * consumers that it lists may no longer get messages, and should give back what they have fetched ahead.
     */
    record RulesChanged(List<Integer> inhibited) implements Response {
        @Override
        public void writeFields(Encoder out) {
            out.int8(16).list(inhibited, (consumer, list) -> list.number(consumer));
        }
    }

    /**
     * Answers {@link Request.Locate}. A standby also sends it before it hangs up on a greeting, and an active member before
     * its welcome and whenever the addresses change.
     *
     * @param store as in {@link Welcome}; empty if the engine is alone, or a standby that has yet to read it
     * @param addresses of all the members, as {@code HOST:PORT}, the likeliest to be active first
     * @param briefing from a standby, for the holder of its admin token
     */
    record Members(
            Role role,
            String store,
            List<String> addresses,
            @Nullable Briefing briefing) implements Response {
        public static final int MAX_ADDRESSES = 32;

        /** Constants travel by ordinal, so new ones go last. */
        public enum Role {
            /** The engine has a store of its own. */
            ALONE,
            ACTIVE,
            /** It shares its store, and cannot serve now. */
            STANDBY
        }

        /**
         * What a standby tells an administrator.
         *
         * @param pass the active member takes it as an admin token; empty if none is known
         * @param members as {@code DISPLAY MEMBER} would show them
         */
        public record Briefing(String pass, List<Map<String, String>> members) {
            @Override
            public String toString() {
                return "Briefing" + members; // The pass is a secret.
            }
        }

        private static Members read(Decoder in) {
            return new Members(
                    in.constant(Role.values()),
                    in.text(),
                    in.list(Decoder::text),
                    in.bool() ? new Briefing(in.text(), in.list(AdminCommand::readRow)) : null);
        }

        @Override
        public void writeFields(Encoder out) {
            out.int8(18)
                    .constant(role)
                    .text(store)
                    .list(addresses, (address, list) -> list.text(address))
                    .bool(briefing != null);
            if (briefing != null) {
                out.text(briefing.pass).list(briefing.members, AdminCommand::writeRow);
            }
        }
    }

    /** Says that a consumer holds as much as memory allows. While that is so, a {@link Request.Poll} is refused. */
    record Withheld(int consumer) implements Response {
        @Override
        public void writeFields(Encoder out) {
            out.int8(20).number(consumer);
        }
    }

    /** Says that a consumer has lost its right. It gets nothing more, and should close. */
    record Barred(int consumer, String reason) implements Response {
        @Override
        public void writeFields(Encoder out) {
            out.int8(19).number(consumer).text(reason);
        }
    }
}
