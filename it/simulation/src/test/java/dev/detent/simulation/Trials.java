package dev.detent.simulation;

import static dev.detent.runtime.MachineFixture.command;
import static dev.detent.simulation.Invariant.DEPTH_SLOWS_NO_GET;
import static dev.detent.simulation.Invariant.HEARTBEATS_KEEP_THEIR_LENGTH;
import static dev.detent.simulation.Invariant.SELECTION_HOLDS;
import static dev.detent.simulation.Invariant.STRANGERS_ARE_REFUSED;

import dev.detent.runtime.Caller;
import dev.detent.runtime.Machine;
import dev.detent.runtime.Note;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.PasswordHash;
import dev.detent.wire.Source;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;

/** Tries the promises that random traffic cannot show, on an engine that has been through the faults. */
public final class Trials {
    private static final Address DEEP = Address.queue("deep");

    private final Machine machine;
    private final Faults faults;
    private final Random random;

    public Trials(Machine machine, Faults faults) {
        this.machine = machine;
        this.faults = faults;
        this.random = machine.random;
    }

    /** A silent client is pinged and dropped on time, with a step of the clock in each wait. */
    public void tryHeartbeat() {
        int interval = random.nextInt(2, 3000);
        int timeout = random.nextInt(2, 3000);
        Caller silent = new Caller(machine);
        silent.greet(interval, timeout);
        awaitExactly(interval, () -> !silent.take(Response.Ping.class).isEmpty());
        awaitExactly(timeout, silent.wire::isClosed);
    }

    /** From an index that recovery has rebuilt, a get by ID and a plain one each examine one message. It needs an ample heap. */
    public void tryDepth() throws IOException {
        int depth = random.nextInt(20, 60);
        Caller sender = Caller.of(machine);
        for (int i = 0; i < depth; i++) {
            byte[] reply = new Note(i, DEEP).correlation("reply " + i).bytes();
            sender.wire.write(new Request.Send(Frame.NO_CALL, false, Caller.TRANSACTED, reply));
        }
        sender.succeeds(new Request.Commit(Caller.CALL, Caller.TRANSACTED, List.of()));
        restart();

        Caller reader = Caller.of(machine);
        get(reader, "JMSCorrelationID = 'reply " + (depth - 1) + "'", depth - 1);
        get(reader, null, 0);
        String examined = reader.administer(AdminCommand.display(Subject.QUEUE_STATISTICS, DEEP.name()))
                .get(0)
                .get("EXAMINED");
        DEPTH_SLOWS_NO_GET.check(examined.equals("2"), examined, depth);
        reader.wire.cut();
        Caller cleaner = Caller.of(machine);
        cleaner.administer(command(Verb.CLEAR, Subject.QUEUE, DEEP.name()));
        cleaner.wire.cut();
    }

    /** Administration needs this run's token, and a user that was confirmed keeps strangers out after a crash. */
    public void tryLocks() throws IOException {
        String oldToken = machine.adminToken();
        restart();
        Caller caller = Caller.of(machine);
        AdminCommand secure = command(Verb.DEFINE, Subject.USER, "ada", "HASH=" + PasswordHash.DECOY);
        caller.tell(new Request.Admin(Caller.CALL, oldToken, List.of(secure)));
        STRANGERS_ARE_REFUSED.check(caller.take(Response.Results.class).isEmpty(), "an old token");

        Caller.of(machine).administer(secure);
        restart();
        Caller stranger = new Caller(machine);
        stranger.tell(new Request.Hello(Frame.VERSION, 0, Request.Hello.UNSET, null, null));
        machine.pass(5000);
        STRANGERS_ARE_REFUSED.check(stranger.take(Response.Welcome.class).isEmpty() && stranger.wire.isClosed());
    }

    private void awaitExactly(int millis, BooleanSupplier event) {
        int beforeStep = random.nextInt(millis);
        machine.pass(beforeStep);
        faults.stepClock();
        machine.pass(millis - beforeStep - 1);
        HEARTBEATS_KEEP_THEIR_LENGTH.check(!event.getAsBoolean(), "early", millis);
        machine.pass(1);
        HEARTBEATS_KEEP_THEIR_LENGTH.check(event.getAsBoolean(), "late", millis);
    }

    private static void get(Caller reader, String selector, int expected) {
        reader.succeeds(Caller.open(expected, Source.of(DEEP, selector, false)));
        reader.tell(new Request.Credit(expected, 1, Integer.MAX_VALUE));
        SELECTION_HOLDS.check(reader.letters().equals(List.of(expected)), selector);
    }

    private void restart() throws IOException {
        machine.cutPower();
        machine.start();
    }
}
