package dev.detent.wire.frame;

import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Bounds;
import dev.detent.wire.BranchId;
import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import dev.detent.wire.Login;
import dev.detent.wire.MalformedException;
import dev.detent.wire.Mark;
import dev.detent.wire.Receipt;
import dev.detent.wire.Source;
import dev.detent.wire.XaStep;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.link.Consignment;
import dev.detent.wire.link.Offer;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A frame from client to engine. One with a {@code call} number gets exactly one answer with that number. The client
 * picks the numbers of calls, sessions and consumers, each unique on its connection.
 * Call numbers rise in the order in which the calls are first made, across reconnections too.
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
            case 8 -> new Send(in.number(), in.bool(), in.count(), in.bytes());
            case 9 -> new Commit(in.number(), in.count(), in.list(Mark::read, Mark.MAX_PER_FRAME));
            case 10 -> new Rollback(in.number(), in.count(), in.list(Mark::read, Mark.MAX_PER_FRAME));
            case 11 -> new OpenConsumer(in.number(), in.count(), in.count(), in.bool(), Source.read(in));
            case 12 -> new CloseConsumer(in.number(), Mark.read(in));
            case 13 -> new Credit(in.count(), in.count(), in.count());
            case 14 -> new Poll(in.number(), in.count());
            case 15 -> new Acknowledge(Mark.read(in));
            case 16 -> new GiveBack(Mark.read(in));
            case 17 -> new Expired(Mark.read(in));
            case 18 -> new Browse(in.number(), Address.read(in), in.optionalText(), in.number(), in.bool());
            case 19 -> new CreateTemporary(in.number(), Address.read(in), in.text());
            case 20 -> new DeleteTemporary(in.number(), Address.read(in));
            case 21 -> new Unsubscribe(in.number(), in.text());
            case 22 -> new Admin(in.number(), in.text(), in.list(AdminCommand::read, Administrator.BATCH_COMMANDS));
            case 23 -> new Confirm(in.number());
            case 24 -> new Reclaim(in.number(), in.count(), in.list(Receipt::read, Receipt.MAX_PER_FRAME));
            case 25 -> new Restored();
            case 26 -> new Taken(Mark.read(in));
            case 27 -> new Piece(in.count(), in.bool(), in.bytes());
            case 28 -> new Fetch(in.number(), in.count(), in.bool() ? Address.read(in) : null, in.number(), in.count());
            case 29 -> Xa.read(in);
            case 30 -> new XaRecover(in.number());
            case 31 -> new OnFailure(Mark.read(in), in.bool(), in.count());
            case 32 -> new Skip(Mark.read(in));
            case 40 -> new Backup(in.number(), in.text(), in.number());
            case 42 -> new EmptyGets(in.count(), in.count(), in.count(), in.count());
            case 43 -> new Paused(in.text(), in.text(), in.optionalText());
            case 44 -> new Locate();
            case 50 -> new OpenLink(in.number(), Offer.read(in));
            case 51 -> new Carry(Consignment.read(in));
            case 52 -> new CarryPiece(in.bool(), in.bytes());
            default -> throw new MalformedException("unknown request type " + type);
        };
    }

    /**
     * The first frame. A heartbeat value is in milliseconds, or {@link #UNSET} to leave it to the engine.
     *
     * @param oldestVersion with {@code newestVersion}, the versions of the protocol that the client speaks
     * @param identity a random secret, the same on each reconnection, or null for a client that never reconnects. An
     *     earlier connection with this identity is closed first, so nothing of it can land later.
     * @param application what administrators see it as, or empty
     */
    record Hello(
            int oldestVersion,
            int newestVersion,
            long heartbeatInterval,
            long heartbeatTimeout,
            @Nullable UUID identity,
            @Nullable Login login,
            String application)
            implements Request {
        public static final long UNSET = -1;

        private static final int MAGIC = 0x44544E54; // "DTNT"

        /** For a client that speaks one version, and gives no name. */
        public Hello(
                int version,
                long heartbeatInterval,
                long heartbeatTimeout,
                @Nullable UUID identity,
                @Nullable Login login) {
            this(version, version, heartbeatInterval, heartbeatTimeout, identity, login, "");
        }

        /** The newest version that both ends speak. */
        public int agreedVersion() {
            return Math.min(newestVersion, VERSION);
        }

        private static Hello read(Decoder in) {
            if (in.int32() != MAGIC) {
                throw new MalformedException("the greeting is not that of a Detent client");
            }
            int oldest = in.count();
            int newest = in.count();
            if (Math.max(oldest, OLDEST_VERSION) > Math.min(newest, VERSION)) {
                throw new MalformedException("the client speaks protocol " + versions(oldest, newest)
                        + ", and the engine " + versions(OLDEST_VERSION, VERSION) + ". Upgrade the "
                        + (oldest > VERSION ? "engine" : "client"));
            }
            Hello hello = new Hello(
                    oldest,
                    newest,
                    in.int64(),
                    in.int64(),
                    in.bool() ? new UUID(in.int64(), in.int64()) : null,
                    in.bool() ? new Login(in.text(), in.text()) : null,
                    in.text());
            if (newest > VERSION) {
                in.skip(in.remaining()); // What later versions have added.
            }
            return hello;
        }

        private static String versions(int oldest, int newest) {
            return oldest == newest ? "version " + oldest : "versions " + oldest + " to " + newest;
        }

        @Override
        public void writeFields(Encoder out) {
            out.int8(1)
                    .int32(MAGIC)
                    .number(oldestVersion)
                    .number(newestVersion)
                    .int64(heartbeatInterval)
                    .int64(heartbeatTimeout);
            out.bool(identity != null);
            if (identity != null) {
                out.int64(identity.getMostSignificantBits()).int64(identity.getLeastSignificantBits());
            }
            out.bool(login != null);
            if (login != null) {
                out.text(login.user()).text(login.password());
            }
            out.text(application);
        }

        @Override
        public String toString() {
            return "Hello[" + login + "]"; // The identity is a secret.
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

    /**
     * Takes the message's length from the session's send credit.
     *
     * @param number a call number; or {@link #NO_CALL} for an unanswered send that will never be repeated
     * @param answered false to pipeline it
     * @param message at most {@link Bounds#PIECE_BYTES}, with the whole envelope; the session's {@link Piece}s follow it
     */
    @SuppressWarnings("ArrayRecordComponent") // Messages are passed on, never copied or compared.
    record Send(long number, boolean answered, int session, byte[] message) implements Request {
        @Override
        public long call() {
            return answered ? number : NO_CALL;
        }

        @Override
        public void writeFields(Encoder out) {
            out.int8(8).number(number).bool(answered).number(session).bytes(message);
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

    /**
     * Opens a consumer with no credit. After a reconnection, its old number finds its non-durable subscription.
     *
     * @param eager whether a message that an index finds at once may be delivered ahead of the answer
     */
    record OpenConsumer(long call, int session, int consumer, boolean eager, Source source) implements Request {
        public OpenConsumer(long call, int session, int consumer, Source source) {
            this(call, session, consumer, false, source);
        }

        @Override
        public void writeFields(Encoder out) {
            source.write(
                    out.int8(11).number(call).number(session).number(consumer).bool(eager));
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

    /** Settles one delivery that the client has passed over, because an earlier subscription had consumed it. */
    record Skip(Mark delivery) implements Request {
        @Override
        public void writeFields(Encoder out) {
            delivery.write(out.int8(32));
        }
    }

    /** Asks for a {@link Response.Page}. {@code from} is 0, or the {@code next} of the page before. */
    record Browse(long call, Address queue, @Nullable String selector, long from, boolean withBodies)
            implements Request {
        public Browse(long call, Address queue, @Nullable String selector, long from) {
            this(call, queue, selector, from, true);
        }

        @Override
        public void writeFields(Encoder out) {
            queue.write(out.int8(18).number(call));
            out.optionalText(selector).number(from).bool(withBodies);
        }
    }

    /** The client names a temporary destination with an ID that it mints. An empty model is the default one. */
    record CreateTemporary(long call, Address address, String model) implements Request {
        @Override
        public void writeFields(Encoder out) {
            address.write(out.int8(19).number(call));
            out.text(model);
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

    /** Asks for {@link Response.Results}. The token is not looked at if an administrator has logged in. */
    record Admin(long call, String token, List<AdminCommand> commands) implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(22).number(call).text(token).list(commands, AdminCommand::write);
        }

        @Override
        public String toString() {
            return "Admin" + commands; // The token is a secret.
        }
    }

    /** Says that the client has its answer to every call below this one, so the engine may forget their outcomes. */
    record Confirm(long below) implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(23).number(below);
        }
    }

    /**
     * Asks to hold again what was delivered on an earlier connection, and for {@link Response.Reclaimed}. Each receipt,
     * stale or not, becomes the consumer's next delivery, without a frame and without credit. A receipt of a delivery
     * that was not durable must not be offered to another incarnation of the engine.
     */
    record Reclaim(long call, int consumer, List<Receipt> receipts) implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(24).number(call).number(consumer).list(receipts, Receipt::write);
        }
    }

    /** Ends a reconnection: the client no longer wants the subscriptions and deliveries that it has not taken back. */
    record Restored() implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(25);
        }
    }

    /**
     * Written before the application is handed a redelivered message, or any message while a redelivered one is
     * unsettled. If the connection then vanishes, this is the one message that is blamed.
     */
    record Taken(Mark delivery) implements Request {
        @Override
        public void writeFields(Encoder out) {
            delivery.write(out.int8(26));
        }
    }

    /**
     * A later part of a large message, sent in order before the {@link Send} that carries its start. It takes send
     * credit and has at most {@link Bounds#PIECE_BYTES}. If it is refused, so is that send. A rollback drops it.
     */
    @SuppressWarnings("ArrayRecordComponent") // Messages are passed on, never copied or compared.
    record Piece(int session, boolean persistent, byte[] bytes) implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(27).number(session).bool(persistent).bytes(bytes);
        }
    }

    /**
     * Asks for a {@link Response.Piece} of a large message: one that the consumer holds, or one on a browsed queue. If
     * the message has gone, the refusal is {@code ILLEGAL_STATE}.
     *
     * @param index from 0, for the part that follows what was delivered
     */
    record Fetch(long call, int consumer, @Nullable Address browsed, long key, int index) implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(28).number(call).number(consumer).bool(browsed != null);
            if (browsed != null) {
                browsed.write(out);
            }
            out.number(key).number(index);
        }
    }

    /**
     * Asks for a {@link Response.XaResult}. Between a step that attaches the session to a branch and one that detaches
     * it, the session's sends belong to the branch, and a pipelined one that fails dooms it.
     *
     * @param call may be {@link Frame#NO_CALL} for the {@code END} of the branch in which the session is working, and
     *     for a {@code JOIN}, whose refusal then acts as a rollback of the session's work
     * @param session one that is not transacted; ignored from {@code PREPARE} on, which any connection may ask for
     * @param timeout for {@code START}, in milliseconds, or 0 for the engine's default
     * @param seen for {@code SUSPEND}, {@code END} and {@code FAIL}: the deliveries that pass to the branch. The
     *     consumers are done with them whatever the result, unless it is {@code XAER_PROTO} or {@code XAER_NOTA}.
     */
    record Xa(long call, XaStep step, BranchId branch, int session, long timeout, List<Mark> seen) implements Request {
        private static final XaStep[] STEPS = XaStep.values();

        private static Xa read(Decoder in) {
            return new Xa(
                    in.number(),
                    in.constant(STEPS),
                    BranchId.read(in),
                    in.count(),
                    in.number(),
                    in.list(Mark::read, Mark.MAX_PER_FRAME));
        }

        @Override
        public void writeFields(Encoder out) {
            branch.write(out.int8(29).number(call).constant(step));
            out.number(session).number(timeout).list(seen, Mark::write);
        }
    }

    /** Asks for a part of a backup, as a {@link Response.Piece} that is empty after the last. Part 0 starts one. */
    record Backup(long call, String token, long part) implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(40).number(call).text(token).number(part);
        }

        @Override
        public String toString() {
            return "Backup[call=" + call + ", part=" + part + "]"; // The token is a secret.
        }
    }

    /** Makes the connection a link, and asks for {@link Response.LinkOpened}. {@code ROLLED_BACK} means out of step. */
    record OpenLink(long call, Offer offer) implements Request {
        @Override
        public void writeFields(Encoder out) {
            offer.write(out.int8(50).number(call));
        }
    }

    /** A link's next message. The sender has durably logged that it may arrive. */
    record Carry(Consignment consignment) implements Request {
        @Override
        public void writeFields(Encoder out) {
            consignment.write(out.int8(51));
        }
    }

    /** A later part of a large message, sent in order before the {@link Carry} that has its start. */
    @SuppressWarnings("ArrayRecordComponent") // Messages are passed on, never copied or compared.
    record CarryPiece(boolean persistent, byte[] bytes) implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(52).bool(persistent).bytes(bytes);
        }
    }

    /** Asks for {@link Response.Branches}. */
    record XaRecover(long call) implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(30).number(call);
        }
    }

    /**
     * Says what is to happen if this one delivery is rolled back, by its session or by an XA branch that takes it.
     *
     * @param counts false if that is not to count towards dead-lettering. A vanished connection's blame counts anyway.
     * @param delay the least that the message then waits, in milliseconds
     */
    record OnFailure(Mark delivery, boolean counts, int delay) implements Request {
        @Override
        public void writeFields(Encoder out) {
            delivery.write(out.int8(31));
            out.bool(counts).number(delay);
        }
    }

    /** Reports, for the statistics alone, receives that returned nothing and for how many milliseconds they waited. */
    record EmptyGets(int consumer, int gets, int totalWait, int longestWait) implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(42).number(consumer).number(gets).number(totalWait).number(longestWait);
        }
    }

    /** Reports, for administrators, why a container's endpoint is paused. Without a reason it no longer is. */
    record Paused(
            String endpoint, String destination, @Nullable String reason) implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(43).text(endpoint).text(destination).optionalText(reason);
        }
    }

    /** In place of {@link Hello}, and with no login: asks for {@link Response.Members}. The engine then hangs up. */
    record Locate() implements Request {
        @Override
        public void writeFields(Encoder out) {
            out.int8(44);
        }
    }
}
