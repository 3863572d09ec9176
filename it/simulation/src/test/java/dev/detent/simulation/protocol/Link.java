package dev.detent.simulation.protocol;

import static dev.detent.simulation.Invariant.A_DEPOSED_OWNER_ANSWERS_NOTHING;
import static dev.detent.simulation.Invariant.GOOD_REQUESTS_ARE_SERVED;
import static dev.detent.simulation.Invariant.THE_PAST_IS_KNOWN;
import static dev.detent.wire.Refusal.Code.STOPPING;

import dev.detent.runtime.Machine;
import dev.detent.runtime.Wire;
import dev.detent.simulation.Event;
import dev.detent.simulation.Work;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/** A simulated client's calls, on one wire after another. It reconnects as docs/protocol.md says. */
final class Link {
    /** What became of a call whose answer was lost. */
    enum Outcome {
        TOOK_EFFECT,
        TOOK_NONE,
        UNKNOWN
    }

    private record Call(Consumer<Response> answered, Consumer<Outcome> lost, boolean toDeposed) {}

    private record Pipelined(long number, Work work, boolean isSend) {}

    private final Machine machine;
    private final Visit visit;
    private final UUID identity;
    private final NavigableMap<Long, Call> open = new TreeMap<>();

    /** Asked for without a call. The answer to any later call confirms them. */
    private final List<Pipelined> pipelined = new ArrayList<>();

    private Wire wire;

    /** The wire before. The engine may not have noticed its end, and may still get what was on its way. */
    private Wire lingering;

    private Response.Welcome welcome;
    private boolean dialledDeposed;
    private boolean welcomed;
    private boolean cut;
    private long lastNumber;

    Link(Machine machine, Visit visit, UUID identity) {
        this.machine = machine;
        this.visit = visit;
        this.identity = identity;
        dial();
    }

    boolean isCut() {
        return cut;
    }

    boolean canReconnect() {
        return identity != null;
    }

    boolean isIdle() {
        return welcomed && open.isEmpty();
    }

    void write(Request request) {
        wire.write(request);
    }

    void pipeline(LongFunction<Request> maker, Work work) {
        Request request = maker.apply(++lastNumber);
        pipelined.add(new Pipelined(lastNumber, work, request instanceof Request.Send));
        write(request);
    }

    void call(LongFunction<Request> request) {
        call(request, answer -> GOOD_REQUESTS_ARE_SERVED.check(answer instanceof Response.Done, answer));
    }

    void call(LongFunction<Request> request, Consumer<Response> answered) {
        call(request, answered, outcome -> {});
    }

    void call(LongFunction<Request> request, Consumer<Response> answered, Consumer<Outcome> lost) {
        write(new Request.Confirm(open.isEmpty() ? lastNumber + 1 : open.firstKey()));
        write(request.apply(++lastNumber));
        open.put(lastNumber, new Call(answered, lost, machine.isDeposed()));
        if (machine.isDeposed()) {
            machine.census.count(Event.CALL_TO_DEPOSED_OWNER);
        }
    }

    void carryToEngine(int mostBytes) {
        wire.carryToEngine(mostBytes);
        if (lingering != null) {
            lingering.carryToEngine(mostBytes);
        }
    }

    /** Reads up to so many bytes; once the engine has closed, all that it had sent. */
    void read(int mostBytes) {
        boolean last = wire.isClosed();
        if (!cut) {
            wire.carryToClient(last ? Integer.MAX_VALUE : mostBytes).forEach(this::hear);
        }
        if (last) {
            cut();
        }
    }

    /** Gives up the wire, without the engine knowing. */
    void cut() {
        if (!cut) {
            cut = true;
            pipelined.forEach(each -> each.work.orphan());
            visit.disconnected();
        }
    }

    void reconnect() {
        if (welcomed) {
            closeLingering();
            lingering = wire;
        } else {
            wire.cut(); // A greeting that came late would end the newer connection.
        }
        dial();
    }

    void close() {
        cut();
        wire.cut();
        closeLingering();
        open.values().forEach(call -> call.lost.accept(Outcome.UNKNOWN));
    }

    private void dial() {
        cut = false;
        welcomed = false;
        dialledDeposed = machine.isDeposed();
        wire = machine.connect();
        write(new Request.Hello(Frame.VERSION, 0, Request.Hello.UNSET, identity, null));
    }

    private void closeLingering() {
        if (lingering != null) {
            lingering.cut();
        }
    }

    private void hear(Response frame) {
        if (frame instanceof Response.Deliver delivery) {
            visit.receive(delivery);
        } else if (frame instanceof Response.Welcome greeting) {
            resume(greeting);
        } else if (frame instanceof Response.Ping) {
            machine.census.count(Event.OVERTAKEN_END);
            write(new Request.Pong());
        } else if (frame instanceof Response.Closing closing) {
            GOOD_REQUESTS_ARE_SERVED.check(closing.code() == STOPPING, closing);
        } else if (frame.call() != Frame.NO_CALL) {
            Call call = open.remove(frame.call());
            GOOD_REQUESTS_ARE_SERVED.check(call != null, frame);
            A_DEPOSED_OWNER_ANSWERS_NOTHING.check(!call.toDeposed, frame);
            while (!pipelined.isEmpty() && pipelined.get(0).number < frame.call()) {
                pipelined.remove(0).work.proveDone(machine.now(), frame);
            }
            call.answered.accept(frame);
        } else if (frame instanceof Response.Failed failed) {
            Booth.checkRefusalOfSend(failed);
            pipelined.removeIf(Pipelined::isSend); // It does not say which send it refuses.
        }
    }

    private void resume(Response.Welcome next) {
        A_DEPOSED_OWNER_ANSWERS_NOTHING.check(!dialledDeposed, next);
        boolean sameIncarnation = welcome != null && welcome.incarnation() == next.incarnation();
        if (welcome != null) {
            Response.Welcome.Past past = next.past();
            THE_PAST_IS_KNOWN.check(past != null && next.accountOpenedAt() == welcome.accountOpenedAt(), next);
            open.forEach((number, call) ->
                    call.lost.accept(past.completed().contains(number) ? Outcome.TOOK_EFFECT : Outcome.TOOK_NONE));
            open.clear();
            for (Pipelined each : pipelined) {
                if (sameIncarnation && each.isSend && each.number > past.lastPipelined()) {
                    each.work.proveUndone(past);
                }
            }
            pipelined.clear();
        }
        welcome = next;
        welcomed = true;
        visit.model.welcomed(next);
        visit.restore(sameIncarnation);
    }
}
