package dev.detent.fuzz;

import static dev.detent.runtime.Sandbox.PLAIN;
import static dev.detent.runtime.Sandbox.TRANSACTED;

import dev.detent.runtime.Sandbox;
import dev.detent.wire.Address;
import dev.detent.wire.Decoder;
import dev.detent.wire.MalformedException;
import dev.detent.wire.Mark;
import dev.detent.wire.Source;
import dev.detent.wire.frame.Frames;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.message.BodyKind;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/**
 * Two clients talk to an engine, beside a neighbour in the middle of a transaction. The input is a run of requests
 * without their lengths, so that a mutation leaves the later ones in step, and of the events below.
 */
final class ConnectionTarget extends EngineTarget {
    static final byte SWITCH_CLIENT = -1;
    static final byte CUT = -2;

    /** A byte follows, whose square is the milliseconds. */
    static final byte WAIT = -3;

    static final byte RESTART = -4;

    /** The client makes a new connection, and the input must greet. */
    static final byte CONNECT = -5;

    /** A length in one byte follows, and then bytes that are sent as they are. */
    static final byte RAW = -6;

    /** Each lower byte stands for one of the seeds' requests, so that most mutations still make sense. */
    private final List<Request> stock = Conversations.requests();

    ConnectionTarget() throws IOException {}

    @Override
    List<byte[]> seeds() throws IOException {
        return Conversations.all();
    }

    @Override
    List<byte[]> dictionary() {
        return stock.stream().map(Frames::fields).toList();
    }

    @Override
    boolean take(byte[] input) throws IOException {
        Run run = new Run();
        Decoder in = new Decoder(input);
        while (in.remaining() > 0) {
            try {
                run.step(input, in);
            } catch (MalformedException e) {

                run.dropped = true;
            }
            run.engine.requireRunning();
        }
        run.restart();
        return !run.dropped;
    }

    private final class Run {
        private static final Address OWN = new Address(Address.Kind.TEMPORARY_QUEUE, "neighbour's");
        private static final byte[] LETTER = Samples.message(BodyKind.NONE, OWN, 0, Map.of(), new byte[0]);

        final Sandbox engine = Samples.furnishedEngine();
        final Sandbox.Line[] lines = new Sandbox.Line[2];
        Sandbox.Line neighbour;
        int client;
        boolean dropped;

        /** An administrator has the right to disturb anyone. */
        boolean administered;

        Run() throws IOException {
            neighbour = engine.logIn(null);
            neighbour.ask(new Request.CreateTemporary(1, OWN, ""));
            neighbour.ask(new Request.OpenConsumer(2, TRANSACTED, 0, Source.of(OWN, null, false)));
            neighbour.ask(new Request.Credit(0, Integer.MAX_VALUE, Integer.MAX_VALUE));
            neighbour.ask(new Request.Send(3, true, PLAIN, LETTER));
            neighbour.ask(new Request.Send(4, true, TRANSACTED, LETTER));
        }

        void step(byte[] input, Decoder in) throws IOException {
            if (input[in.offset()] >= 0) {
                send(Request.read(in));
                return;
            }
            byte event = in.int8();
            switch (event) {
                case SWITCH_CLIENT -> client = 1 - client;
                case CUT -> line().cut();
                case WAIT -> engine.pass((long) Math.pow(Byte.toUnsignedInt(in.int8()), 2));
                case RESTART -> restart();
                case CONNECT -> lines[client] = engine.connect();
                case RAW -> {
                    int from = in.skip(Byte.toUnsignedInt(in.int8()));
                    byte[] bytes = Arrays.copyOfRange(input, from, in.offset());
                    hear(line -> line.write(bytes));
                }
                default -> send(stock.get((RAW - event) % stock.size()));
            }
        }

        void restart() throws IOException {
            if (neighbour != null && !administered) {
                List<Response> heard = neighbour.ask(new Request.Commit(5, TRANSACTED, List.of(new Mark(0, 1))));
                boolean delivered = heard.stream()
                        .anyMatch(frame -> frame instanceof Response.Deliver delivery
                                && Arrays.equals(delivery.parcel().message(), LETTER));
                require(heard.contains(new Response.Done(5)) && delivered, "The neighbour's commit succeeds", heard);
            }
            neighbour = null;
            engine.restart();
        }

        private void send(Request request) {
            if (request instanceof Request.Admin admin && admin.token().isEmpty()) {
                administered = true;
                hear(line -> line.ask(new Request.Admin(admin.call(), engine.adminToken(), admin.commands())));
            } else if (request instanceof Request.Backup backup
                    && backup.token().isEmpty()) {
                hear(line -> line.ask(new Request.Backup(backup.call(), engine.adminToken(), backup.part())));
            } else {
                hear(line -> line.ask(request));
            }
        }

        private void hear(Function<Sandbox.Line, List<Response>> call) {
            Sandbox.Line line = line();
            if (line.isClosed()) {
                return; // A quiescing engine admits nobody.
            }
            List<Response> heard;
            try {
                heard = call.apply(line);
            } catch (MalformedException e) {
                throw new AssertionError("The engine sent what no client can read", e);
            }
            boolean told = heard.stream().anyMatch(Response.Closing.class::isInstance);
            require(told == line.isClosed(), "A connection that is closed is told why", heard);
            dropped |= told;
        }

        private Sandbox.Line line() {
            if (lines[client] == null || lines[client].isClosed()) {
                lines[client] = engine.logIn(new UUID(1, client));
            }
            return lines[client];
        }
    }
}
