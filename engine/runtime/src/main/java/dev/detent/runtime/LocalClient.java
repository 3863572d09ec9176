package dev.detent.runtime;

import dev.detent.core.Broker;
import dev.detent.core.audit.Actor;
import dev.detent.core.client.Account;
import dev.detent.core.client.Client;
import dev.detent.core.client.Connection;
import dev.detent.core.client.Session;
import dev.detent.runtime.connection.Reads;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Bounds;
import dev.detent.wire.BranchId;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.admin.ObjectType;
import dev.detent.wire.admin.Right;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.message.EncodedMessage;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * With this, a front end in the engine's own process acts for a caller. The engine checks each call against the caller's
 * rights, as it does a connection's. Any thread but the loop may call, and waits until what the answer shows is stored.
 * A call throws {@link Refusal} if the engine refuses, and {@link IOException} if it is not active or does not answer.
 */
public final class LocalClient implements Administrator {
    /** Less than an HTTP request may take, so that a hung store does not keep the workers. */
    static final long PATIENCE_MILLIS = 30_000;

    private static final int SESSION = 1;

    /** The owner may change between two calls. */
    interface GatewayFinder {
        Gateway find() throws IOException;
    }

    private final GatewayFinder gateway;
    private final Actor caller;

    LocalClient(GatewayFinder gateway, Actor caller) {
        this.gateway = gateway;
        this.caller = caller;
    }

    @Override
    public List<AdminResult> exchange(List<AdminCommand> commands) throws IOException {
        return gateway.find().as(caller).exchange(commands);
    }

    /** Whether the caller has a right. The engine itself has the empty name. */
    public boolean may(Right right, ObjectType type, String name) throws IOException {
        return ask(broker -> broker.rights().may(caller.principal(), right, type, name));
    }

    /** Refuses, and audits that, unless the caller has the right. */
    public void require(Right right, ObjectType type, String name) throws IOException {
        Optional<Refusal> refusal = ask(broker -> {
            try {
                broker.rights().require(caller, right, type, name);
                return Optional.empty();
            } catch (Refusal lack) {
                return Optional.of(lack); // On the loop it would stop the engine.
            }
        });
        if (refusal.isPresent()) {
            throw refusal.get();
        }
    }

    /** Whether the caller may display or change anything at all. */
    public boolean mayAdminister() throws IOException {
        return ask(broker -> broker.rights().mayAdminister(caller.principal()));
    }

    /**
     * Reads a page of a queue, from 0 or from where the last page ended. Of a large message it has only the first part.
     *
     * @param withBodies if false, each message ends after its properties, and its parcel says how much was cut off
     */
    public Response.Page browse(Address queue, @Nullable String selector, long from, boolean withBodies)
            throws IOException {
        return (Response.Page) visit((client, answer) ->
                new Reads(client, answer).browse(new Request.Browse(Frame.NO_CALL, queue, selector, from, withBodies)));
    }

    /** One of the pieces, counted from 0, that follow the first part of a message that was browsed with its body. */
    public byte[] piece(Address queue, long key, int index) throws IOException {
        Request.Fetch fetch = new Request.Fetch(Frame.NO_CALL, 0, queue, key, index);
        return ((Response.Piece) visit((client, answer) -> new Reads(client, answer).fetch(fetch))).bytes();
    }

    /** Sends a message to the destination in its header. */
    public void send(EncodedMessage message) throws IOException {
        byte[] bytes = message.bytes();
        if (message.bodyOffset() > Bounds.PIECE_BYTES) {
            throw new Refusal(
                    Refusal.Code.LIMIT,
                    "A message's headers and properties may have " + Bounds.PIECE_BYTES + " bytes together");
        }
        visit((client, answer) -> {
            client.openSession(SESSION, false, new Visit(caller));
            Session session = client.session(SESSION);
            for (int from = Bounds.PIECE_BYTES; from < bytes.length; from += Bounds.PIECE_BYTES) {
                session.addPiece(pieceOf(bytes, from), message.header().persistent());
            }
            session.send(new EncodedMessage(pieceOf(bytes, 0)), true);
            answer.accept(new Response.Done(Frame.NO_CALL));
        });
    }

    private <T> T ask(Function<Broker, T> question) throws IOException {
        return gateway.find().ask((owner, answer) -> answer.accept(question.apply(owner.broker())));
    }

    private static byte[] pieceOf(byte[] bytes, int from) {
        return Arrays.copyOfRange(bytes, from, from + Math.min(Bounds.PIECE_BYTES, bytes.length - from));
    }

    /** Makes one call as a client that comes for it alone. */
    private Response visit(BiConsumer<Client, Consumer<Response>> call) throws IOException {
        Response response = gateway.find().ask((owner, answer) -> {
            Account account = owner.broker().clients().admit(null, new Visit(caller));
            Consumer<Response> finish = outcome -> {
                owner.broker().clients().leave(account);
                owner.fence().sync(() -> answer.accept(outcome));
            };
            try {
                if (owner.isHeldAgainst(caller.principal())) {
                    throw new Refusal(Refusal.Code.ILLEGAL_STATE, Health.HELD.meaning());
                }
                call.accept(account.client(), finish);
            } catch (Refusal refusal) {
                finish.accept(new Response.Failed(Frame.NO_CALL, refusal.code(), refusal.reason()));
            }
        });
        if (response instanceof Response.Failed failed) {
            throw new Refusal(failed.code(), failed.reason());
        }
        return response;
    }

    /** It is over within a call, so there is nothing to tell it. */
    private record Visit(Actor actor) implements Connection, Session.Watcher {
        @Override
        public String application() {
            return actor.via().name();
        }

        @Override
        public boolean isCounted() {
            return false;
        }

        @Override
        public long heartbeatInterval() {
            return 0;
        }

        @Override
        public long heartbeatTimeout() {
            return 0;
        }

        @Override
        public void supersede() {}

        @Override
        public void dismiss() {}

        @Override
        public void expel(Refusal why) {}

        @Override
        public void barred(int consumer, String reason) {}

        @Override
        public void rulesChanged(List<Integer> inhibitedConsumers) {}

        @Override
        public void branchAborted(BranchId branch, String reason) {}

        @Override
        public void catchUp(Runnable action) {
            action.run();
        }
    }
}
