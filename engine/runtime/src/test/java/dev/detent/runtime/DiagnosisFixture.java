package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static dev.detent.runtime.Caller.PLAIN;
import static dev.detent.runtime.Caller.TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.admin.mqsc.Mqsc;
import dev.detent.admin.mqsc.Outcome;
import dev.detent.admin.mqsc.Reply;
import dev.detent.wire.Address;
import dev.detent.wire.BranchId;
import dev.detent.wire.Mark;
import dev.detent.wire.Source;
import dev.detent.wire.XaStep;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.BeforeEach;

/** Applications that get and put, and an administrator who watches them. */
abstract class DiagnosisFixture extends MachineFixture {
    static final long MINUTE = 60_000;
    static final BranchId BRANCH = new BranchId(1, "0a", "01");

    @BeforeEach
    void startEngine() throws IOException {
        start();
    }

    Caller application(String name) {
        Caller application = new Caller(machine);
        application.tell(
                new Request.Hello(Frame.OLDEST_VERSION, Frame.VERSION, 0, Request.Hello.UNSET, null, null, name));
        application.tell(new Request.OpenSession(PLAIN, false));
        return application;
    }

    void fill(int count, IntFunction<Note> notes) {
        for (int i = 0; i < count; i++) {
            caller.tell(new Request.Send(0, false, TRANSACTED, notes.apply(i).bytes()));
        }
        caller.succeeds(new Request.Commit(CALL, TRANSACTED, List.of()));
    }

    /** Opens a consumer that asks for one message. */
    static void await(Caller getter, int consumer, Address queue, String selector) {
        getter.succeeds(Caller.open(consumer, Source.of(queue, selector, false)));
        getter.tell(new Request.Credit(consumer, 1, 1 << 20));
    }

    /** One receive by a consumer of its own, which gives up after five seconds. Returns whether it got a message. */
    static boolean get(Caller getter, Address queue, String selector) {
        await(getter, 0, queue, selector);
        int got = getter.letters().size();
        getter.tell(got == 0 ? new Request.EmptyGets(0, 1, 5000, 5000) : new Request.Acknowledge(new Mark(0, 1)));
        getter.succeeds(new Request.CloseConsumer(CALL, new Mark(0, got)));
        return got > 0;
    }

    void step(XaStep step, Mark... seen) {
        caller.tell(new Request.Xa(CALL, step, BRANCH, PLAIN, 0, List.of(seen)));
        caller.one(Response.XaResult.class);
    }

    Administrator administrator() {
        return caller::administerAll;
    }

    String mqsc(String command) throws IOException {
        Reply reply = Mqsc.run(administrator(), command);
        assertThat(reply.outcome()).as("%s gave %s", command, reply.text()).isEqualTo(Outcome.DONE);
        return reply.text();
    }
}
