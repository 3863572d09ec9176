package dev.detent.core.client;

import static javax.transaction.xa.XAException.XAER_DUPID;
import static javax.transaction.xa.XAException.XAER_NOTA;
import static javax.transaction.xa.XAException.XAER_PROTO;
import static javax.transaction.xa.XAException.XAER_RMERR;
import static javax.transaction.xa.XAException.XA_HEURCOM;
import static javax.transaction.xa.XAException.XA_HEURRB;
import static javax.transaction.xa.XAException.XA_RBCOMMFAIL;
import static javax.transaction.xa.XAException.XA_RBROLLBACK;
import static javax.transaction.xa.XAException.XA_RBTIMEOUT;

import dev.detent.core.Limits;
import dev.detent.core.delivery.Blame;
import dev.detent.core.delivery.InFlight;
import dev.detent.core.index.Footprint;
import dev.detent.core.intake.Intake;
import dev.detent.core.journal.Change;
import dev.detent.core.state.Catalog;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.Memory;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.Weights;
import dev.detent.wire.BranchId;
import dev.detent.wire.Mark;
import dev.detent.wire.Refusal;
import dev.detent.wire.XaStep;
import dev.detent.wire.settings.Registry;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;

/** XA's rules. A step that fails with an {@code XAER} code changes nothing, in its own branch or any other. */
public final class Branches {
    /** A branch, as an administrator sees it. */
    public record Summary(
            BranchId id, String state, String origin, String user, long startedAt, int sent, int received) {}

    private static final long LONGEST_TIMEOUT_MILLIS = 1L << 42;

    private final Ledger ledger;
    private final Intake intake;
    private final InFlight inFlight;
    private final Limits limits;
    private final long defaultTimeout;
    private final Map<BranchId, Branch> all = new LinkedHashMap<>();
    /** The branches in the log: prepared, or completed by an administrator. */
    private final Map<BranchId, Change.InDoubt> logged;

    public Branches(Ledger ledger, Intake intake, InFlight inFlight, Limits limits) {
        this.ledger = ledger;
        this.intake = intake;
        this.inFlight = inFlight;
        this.limits = limits;
        this.defaultTimeout = limits.settings().get(Registry.XA_TIMEOUT).toMillis();
        this.logged = ledger.state().inDoubt();
    }

    /** Takes a step that attaches a session to a branch, or detaches it. */
    public XaOutcome associate(XaStep step, BranchId id, Session session, long timeout, List<Mark> seen) {
        if (session.isTransacted()) {
            return misuse("A session with local transactions cannot work in a branch");
        }
        return switch (step) {
            case START, JOIN, RESUME -> attach(step, id, session, timeout);
            default -> detach(step, id, session, seen);
        };
    }

    /** Joins a session that has not waited to hear of a refusal. Its work is then dropped, and its end says why. */
    public void joinUnanswered(BranchId id, Session session) {
        if (session.isInTransaction()) {
            throw new Refusal(Refusal.Code.PROTOCOL, "a session that is in a transaction joined a branch");
        }
        XaOutcome outcome = attach(XaStep.JOIN, id, session, 0);
        if (!outcome.equals(XaOutcome.OK)) {
            Branch standIn =
                    new Branch(id, session.client().describe(), "", ledger.now(), intake, inFlight, ledger.memory());
            standIn.aborted = outcome.code() > 0 ? outcome : new XaOutcome(XA_RBROLLBACK, outcome.reason());
            session.setBranch(standIn);
            session.watcher().branchAborted(id, outcome.reason());
        }
    }

    /** Takes a step from {@code PREPARE} on. Of all errors, only {@code XAER_RMFAIL} has a transaction manager try again. */
    public XaOutcome complete(XaStep step, BranchId id, Client asker) {
        Branch branch = all.get(id);
        return branch == null || asker.rights().mayComplete(branch.user)
                ? complete(step, id)
                : new XaOutcome(XAException.XAER_RMFAIL, asker.rights().refuseBranch(id));
    }

    private XaOutcome complete(XaStep step, BranchId id) {
        Branch branch = all.get(id);
        if (branch == null) {
            return unknown(id);
        }
        Change.InDoubt record = logged.get(id);
        if (record instanceof Change.Heuristic heuristic) {
            return completeHeuristic(step, branch, heuristic.committed());
        }
        if (step == XaStep.FORGET) {
            return misuse("The branch was not completed by an administrator");
        }
        return record == null ? completeUnprepared(step, branch) : completePrepared(step, branch);
    }

    /** The sessions of other clients that must end their work in the branch before it can take the step. */
    public List<Session.Watcher> awaitedBy(XaStep step, BranchId id, Client asker) {
        Branch branch = step == XaStep.PREPARE || step == XaStep.COMMIT_ONE_PHASE ? all.get(id) : null;
        if (branch == null || branch.aborted != null || branch.active.isEmpty()) {
            return List.of();
        }
        return branch.active.stream()
                .filter(session -> session.client() != asker)
                .map(Session::watcher)
                .toList();
    }

    /** What a transaction manager must still complete or forget. */
    public List<BranchId> recover(Client asker) {
        asker.rights().checkRecoveryScan();
        return logged.values().stream()
                .filter(branch -> asker.rights().mayComplete(branch.user()))
                .map(Change.InDoubt::branch)
                .toList();
    }

    private XaOutcome attach(XaStep step, BranchId id, Session session, long timeout) {
        if (session.branch() != null) {
            return misuse("The session is already working in a branch");
        }
        Branch branch = all.get(id);
        if (step == XaStep.START) {
            if (branch != null) {
                return new XaOutcome(XAER_DUPID, "The branch " + id + " exists");
            }
            try {
                limits.checkRoom(all.size(), Registry.MAX_BRANCHES, "XA branches");
                ledger.memory().check(Memory.Need.TRANSACTION, 0, Weights.BRANCH, "another XA branch");
            } catch (Refusal full) {
                return new XaOutcome(XAER_RMERR, full.reason());
            }
            branch = begin(id, session.client(), timeout == 0 ? defaultTimeout : timeout);
        } else if (branch == null) {
            return unknown(id);
        } else if (!session.client().rights().mayComplete(branch.user)) {
            return misuse(session.client().rights().refuseBranch(id));
        } else if (branch.aborted != null) {
            return branch.aborted;
        } else if (logged.containsKey(id)) {
            return misuse("The branch is prepared");
        } else if (!branch.suspended.remove(session) && step == XaStep.RESUME) {
            return misuse("The session has not suspended this branch");
        }
        branch.active.add(session);
        branch.contributors.add(session.client());
        session.client().branches().add(branch);
        session.setBranch(branch);
        return XaOutcome.OK;
    }

    private Branch begin(BranchId id, Client client, long timeout) {
        Branch branch = new Branch(
                id, client.describe(), client.rights().user(), ledger.now(), intake, inFlight, ledger.memory());
        add(branch);
        XaOutcome late = new XaOutcome(XA_RBTIMEOUT, "The branch was not prepared within " + timeout + " ms");
        after(Math.min(timeout, LONGEST_TIMEOUT_MILLIS), branch, () -> abort(branch, late, Blame.FAILED));
        return branch;
    }

    private XaOutcome detach(XaStep step, BranchId id, Session session, List<Mark> seen) {
        Branch branch = session.branch();
        if (branch != null && branch.id.equals(id)) {
            session.handOver(seen, branch::receive);
            session.setBranch(null);
            branch.active.remove(session);
        } else if ((branch = all.get(id)) == null) {
            return unknown(id);
        } else if (step == XaStep.SUSPEND || !branch.suspended.remove(session)) {
            return misuse("The session is not working in this branch");
        }
        if (branch.aborted != null) {
            return branch.aborted;
        }
        if (step == XaStep.SUSPEND) {
            branch.suspended.add(session);
        } else if (step == XaStep.FAIL) {
            abort(branch, new XaOutcome(XA_RBROLLBACK, "The branch's work was ended as failed"), Blame.FAILED);
        }
        return XaOutcome.OK;
    }

    private XaOutcome completeUnprepared(XaStep step, Branch branch) {
        if (step == XaStep.ROLLBACK) {
            // A session that is still attached hears of this when it next sends or ends.
            abort(branch, new XaOutcome(XA_RBROLLBACK, "The branch was rolled back"), Blame.FAILED);
            remove(branch);
            return XaOutcome.OK;
        }
        if (step == XaStep.COMMIT) {
            return misuse("The branch is not prepared");
        }
        if (branch.aborted != null) {
            remove(branch);
            return branch.aborted;
        }
        if (!branch.active.isEmpty() || !branch.suspended.isEmpty()) {
            return misuse("A session has not ended its work in the branch");
        }
        boolean isEmpty = branch.sends.isEmpty() && branch.receivedCount() == 0;
        if (step == XaStep.PREPARE && !isEmpty) {
            cutLoose(branch);
            ledger.record(branch.toRecord(), true);
            return XaOutcome.OK;
        }
        branch.commit();
        remove(branch);
        return step == XaStep.PREPARE ? XaOutcome.READ_ONLY : XaOutcome.OK;
    }

    private XaOutcome completePrepared(XaStep step, Branch branch) {
        if (step != XaStep.COMMIT && step != XaStep.ROLLBACK) {
            return misuse("The branch is already prepared");
        }
        remove(branch);
        settle(branch, step == XaStep.COMMIT);
        return XaOutcome.OK;
    }

    private XaOutcome completeHeuristic(XaStep step, Branch branch, boolean committed) {
        return switch (step) {
            case FORGET -> {
                remove(branch);
                yield XaOutcome.OK;
            }
            case PREPARE -> misuse("The branch is already prepared");
            default ->
                committed
                        ? new XaOutcome(XA_HEURCOM, "An administrator committed the branch")
                        : new XaOutcome(XA_HEURRB, "An administrator rolled the branch back");
        };
    }

    /**
     * Completes a branch on an administrator's word, and remembers that for its transaction manager. One that is not
     * prepared can only be rolled back, as by its timeout.
     */
    public void resolve(BranchId id, boolean commit) {
        Branch branch = all.get(id);
        if (!commit && branch != null && !logged.containsKey(id)) {
            abort(branch, new XaOutcome(XA_RBROLLBACK, "An administrator rolled the branch back"), Blame.FAILED);
            return;
        }
        if (branch == null || !(logged.get(id) instanceof Change.Prepared)) {
            throw new Refusal(Refusal.Code.ILLEGAL_STATE, "The branch " + id + " is not prepared");
        }
        ledger.record(new Change.Heuristic(id, branch.origin, branch.user, branch.startedAt, commit), true);
        settle(branch, commit);
    }

    /** Forgets a branch that is over, for a transaction manager that will never ask. */
    public void forget(BranchId id) {
        Branch branch = all.get(id);
        if (branch == null) {
            throw new Refusal(Refusal.Code.ILLEGAL_STATE, unknown(id).reason());
        }
        if (branch.aborted == null && !(logged.get(id) instanceof Change.Heuristic)) {
            throw new Refusal(Refusal.Code.ILLEGAL_STATE, "The branch " + id + " is not over. Decide it first");
        }
        remove(branch);
    }

    /** Rolls back a branch that is not prepared, and keeps the reason for a while. */
    void abort(Branch branch, XaOutcome outcome, Blame blame) {
        if (branch.aborted == null) {
            branch.aborted = outcome;
            branch.rollBack(blame);
            Stream.concat(branch.active.stream(), branch.suspended.stream())
                    .forEach(session -> session.watcher().branchAborted(branch.id, outcome.reason()));
            cutLoose(branch);
            after(defaultTimeout, branch, () -> remove(branch));
        }
    }

    void abortAllOf(Client client) {
        XaOutcome gone =
                new XaOutcome(XA_RBCOMMFAIL, "A connection that worked in the branch ended before its prepare");
        List.copyOf(client.branches()).forEach(branch -> abort(branch, gone, Blame.UNKNOWN));
    }

    /** Rebuilds the branches that the log holds, and returns the messages that they would send. */
    public LongSet restore() {
        Catalog catalog = ledger.state().catalog();
        LongSet messages = new LongOpenHashSet();
        for (Change.InDoubt record : logged.values()) {
            Branch branch = new Branch(
                    record.branch(),
                    record.origin(),
                    record.user(),
                    record.startedAt(),
                    intake,
                    inFlight,
                    ledger.memory());
            add(branch);
            if (record instanceof Change.Prepared prepared) {
                for (Change.Prepared.Send send : prepared.sends()) {
                    List<MessageQueue> queues = send.queues().stream()
                            .map(catalog::find)
                            .filter(Objects::nonNull)
                            .toList();
                    branch.sends.add(intake.reserve(send.put(), true, queues));
                    messages.add(send.put().message());
                }
                prepared.holds().forEach(hold -> restore(hold, branch));
            }
        }
        return messages;
    }

    public boolean holdFrom(MessageQueue queue) {
        return queue.backlog().held() > 0 && all.values().stream().anyMatch(branch -> branch.holdsFrom(queue));
    }

    public @Nullable BranchId holding(MessageQueue queue, long key) {
        return find(branch -> branch.holds(queue, key));
    }

    /** A branch that would send to the queue a message whose number passes the test. */
    public @Nullable BranchId sending(MessageQueue queue, LongPredicate message) {
        return find(branch -> branch.sends.stream().anyMatch(staged -> staged.matches(queue, message)));
    }

    private @Nullable BranchId find(Predicate<Branch> test) {
        return all.values().stream()
                .filter(test)
                .map(branch -> branch.id)
                .findFirst()
                .orElse(null);
    }

    public Stream<Summary> summaries() {
        return all.values().stream()
                .map(branch -> new Summary(
                        branch.id,
                        stateOf(branch),
                        branch.origin,
                        branch.user,
                        branch.startedAt,
                        branch.sends.size(),
                        branch.receivedCount()));
    }

    private String stateOf(Branch branch) {
        Change.InDoubt record = logged.get(branch.id);
        if (record instanceof Change.Heuristic heuristic) {
            return heuristic.committed() ? "HEURISTIC_COMMIT" : "HEURISTIC_ROLLBACK";
        }
        if (record != null) {
            return "PREPARED";
        }
        return branch.aborted == null ? "ACTIVE" : "ROLLED_BACK";
    }

    private void restore(Change.Prepared.Hold hold, Branch branch) {
        MessageQueue queue = ledger.state().catalog().find(hold.queue());
        if (queue != null) {
            inFlight.hold(queue, queue.backlog().get(hold.key()), null);
            branch.receive(queue, queue.backlog().get(hold.key()));
        }
    }

    private static void settle(Branch branch, boolean commit) {
        if (commit) {
            branch.commit();
        } else {
            branch.rollBack(Blame.FAILED);
        }
    }

    private void add(Branch branch) {
        all.put(branch.id, branch);
        ledger.memory().footprint().add(Footprint.Part.TRANSACTIONS, weightOf(branch));
    }

    private static long weightOf(Branch branch) {
        return Weights.BRANCH + Weights.of(branch.origin) + Weights.of(branch.user);
    }

    private void remove(Branch branch) {
        cutLoose(branch);
        if (all.remove(branch.id) != null) {
            ledger.memory().footprint().add(Footprint.Part.TRANSACTIONS, -weightOf(branch));
        }
        if (logged.containsKey(branch.id)) {
            ledger.record(new Change.Resolved(branch.id), true);
        }
    }

    /** Frees the branch from its timer and its connections. */
    private static void cutLoose(Branch branch) {
        if (branch.timer != null) {
            branch.timer.cancel();
        }
        branch.contributors.forEach(client -> client.branches().remove(branch));
        branch.contributors.clear();
    }

    private void after(long millis, Branch branch, Runnable task) {
        branch.timer = ledger.timers().at(ledger.now() + millis, task);
    }

    private static XaOutcome unknown(BranchId id) {
        return new XaOutcome(XAER_NOTA, "The branch " + id + " is not known");
    }

    private static XaOutcome misuse(String reason) {
        return new XaOutcome(XAER_PROTO, reason);
    }
}
