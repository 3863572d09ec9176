package dev.detent.simulation.protocol;

import static dev.detent.simulation.Invariant.GOOD_REQUESTS_ARE_SERVED;
import static dev.detent.simulation.Invariant.PREPARED_WORK_WAITS;
import static dev.detent.wire.XaStep.COMMIT;
import static dev.detent.wire.XaStep.COMMIT_ONE_PHASE;
import static dev.detent.wire.XaStep.PREPARE;
import static dev.detent.wire.XaStep.ROLLBACK;
import static javax.transaction.xa.XAException.XAER_NOTA;
import static javax.transaction.xa.XAException.XAER_PROTO;
import static javax.transaction.xa.XAException.XA_HEURCOM;
import static javax.transaction.xa.XAException.XA_HEURRB;
import static javax.transaction.xa.XAException.XA_RBBASE;
import static javax.transaction.xa.XAException.XA_RBEND;
import static javax.transaction.xa.XAException.XA_RBTIMEOUT;
import static javax.transaction.xa.XAResource.XA_OK;
import static javax.transaction.xa.XAResource.XA_RDONLY;

import dev.detent.runtime.Machine;
import dev.detent.simulation.Event;
import dev.detent.simulation.protocol.Errand.Step;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.BranchId;
import dev.detent.wire.XaStep;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A transaction manager that never forgets. It completes branches over any connection, and asks until it hears. */
final class Coordinator {
    private static final List<List<Step>> PLANS = List.of(
            List.of(Step.COMMIT_ONE_PHASE),
            List.of(Step.ROLLBACK),
            List.of(Step.PREPARE, Step.COMMIT),
            List.of(Step.PREPARE, Step.COMMIT),
            List.of(Step.PREPARE, Step.ROLLBACK),
            List.of(Step.PREPARE, Step.FORCE_COMMIT, Step.HEAR_OF_IT, Step.FORGET),
            List.of(Step.PREPARE, Step.FORCE_ROLLBACK, Step.HEAR_OF_IT, Step.FORGET));

    private final Machine machine;
    private final List<Errand> ended = new ArrayList<>();
    private int branches;

    Coordinator(Machine machine) {
        this.machine = machine;
    }

    Errand begin() {
        List<Step> plan = PLANS.get(machine.random.nextInt(PLANS.size()));
        long timeout = machine.random.nextInt(4) == 0 ? machine.random.nextInt(1, 500) : 0;
        return new Errand(new BranchId(++branches, "0a", ""), plan, timeout, machine);
    }

    void ended(Errand errand, XaStep step, Response.XaResult result) {
        if (step == XaStep.END && result.code() == XA_OK) {
            ended.add(errand);
        } else {
            GOOD_REQUESTS_ARE_SERVED.check(result.code() == XA_OK || wasAborted(errand, result.code()), result);
            errand.work.proveUndone(result);
        }
    }

    /** The next step may overtake this end, on another connection. */
    void endedUnanswered(Errand errand) {
        ended.add(errand);
    }

    boolean isIdle() {
        return ended.isEmpty();
    }

    /** Asks for the next step of some branch. */
    void advance(Link link) {
        Errand errand = ended.isEmpty() ? null : ended.get(machine.random.nextInt(ended.size()));
        if (errand == null || errand.busy) {
            return;
        }
        Step step = errand.plan.element();
        boolean forced = step == Step.FORCE_COMMIT || step == Step.FORCE_ROLLBACK;
        errand.busy = true;
        link.call(call -> request(errand, step, call), answer -> conclude(errand, codeOf(answer)), outcome -> {
            errand.busy = false;
            errand.inDoubt |= forced || outcome == Link.Outcome.UNKNOWN;
            if (outcome == Link.Outcome.TOOK_EFFECT) {
                conclude(errand, XA_OK);
            }
        });
    }

    private Request request(Errand errand, Step step, long call) {
        switch (step) {
            case COMMIT, COMMIT_ONE_PHASE, FORCE_COMMIT -> errand.work.request();
            case ROLLBACK, FORCE_ROLLBACK -> errand.work.revoke();
            default -> {}
        }
        return switch (step) {
            case FORCE_COMMIT -> force(errand, AdminCommand.Verb.COMMIT, call);
            case FORCE_ROLLBACK -> force(errand, AdminCommand.Verb.ROLLBACK, call);
            case HEAR_OF_IT -> errand.step(call, XaStep.COMMIT, 0, List.of());
            default -> errand.step(call, XaStep.valueOf(step.name()), 0, List.of());
        };
    }

    private Request force(Errand errand, AdminCommand.Verb verb, long call) {
        AdminCommand command = new AdminCommand(verb, AdminCommand.Subject.BRANCH, errand.id.toString(), Map.of());
        return new Request.Admin(call, machine.adminToken(), List.of(command));
    }

    private static int codeOf(Response answer) {
        if (answer instanceof Response.XaResult result) {
            return result.code();
        }
        return answer instanceof Response.Results done && done.results().get(0).refusal() == null ? XA_OK : XAER_NOTA;
    }

    private void conclude(Errand errand, int code) {
        Step step = errand.plan.element();
        boolean repeated = errand.inDoubt && code == (step == Step.PREPARE ? XAER_PROTO : XAER_NOTA);
        if (step == Step.HEAR_OF_IT) {
            machine.census.count(Event.HEURISTIC_OUTCOME);
            PREPARED_WORK_WAITS.check(code == (errand.work.isDone() ? XA_HEURCOM : XA_HEURRB), errand, code);
        } else if (code == XA_OK || (repeated && step != Step.COMMIT_ONE_PHASE)) {
            succeed(errand, step);
        } else {
            PREPARED_WORK_WAITS.check(errand.preparedIn == 0, errand, code);
            endUnprepared(errand, code, repeated);
        }
        errand.plan.poll();
        errand.busy = false;
        errand.inDoubt = false;
        if (errand.plan.isEmpty()) {
            ended.remove(errand);
        }
    }

    private void succeed(Errand errand, Step step) {
        if (errand.preparedIn != 0 && errand.preparedIn < machine.starts() && step == Step.COMMIT) {
            machine.census.count(Event.COMMIT_AFTER_RESTART);
        }
        switch (step) {
            case PREPARE -> {
                errand.work.provePrepared(errand);
                errand.preparedIn = machine.starts();
            }
            case COMMIT, COMMIT_ONE_PHASE, FORCE_COMMIT -> errand.work.proveDone(machine.now(), errand);
            case ROLLBACK, FORCE_ROLLBACK -> errand.work.proveUndone(errand);
            default -> {}
        }
    }

    private void endUnprepared(Errand errand, int code, boolean mayHaveCommitted) {
        if (code == XA_RDONLY) {
            errand.work.request().proveDone(machine.now(), errand);
        } else if (mayHaveCommitted) {
            errand.work.orphan();
        } else {
            GOOD_REQUESTS_ARE_SERVED.check(code == XAER_NOTA || wasAborted(errand, code), errand, code);
            errand.work.proveUndone(errand);
        }
        errand.plan.clear();
    }

    private boolean wasAborted(Errand errand, int code) {
        if (code == XA_RBTIMEOUT) {
            machine.census.count(Event.BRANCH_TIMEOUT);
            return machine.now() >= errand.startedAt + (errand.timeout == 0 ? 300_000 : errand.timeout);
        }
        return code >= XA_RBBASE && code <= XA_RBEND;
    }
}
