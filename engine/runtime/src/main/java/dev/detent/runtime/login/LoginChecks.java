package dev.detent.runtime.login;

import dev.detent.runtime.Loop;
import dev.detent.runtime.Owner;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * Shares a few threads among slow checks of logins. An address that has failed, or has many waiting, goes behind the
 * others, and is the first to lose its place. Each check has a deadline, whether it waits or runs.
 */
public final class LoginChecks {
    public static final int MAX_WAITING = 2048;

    /** One login to check. */
    interface Check {
        String address();

        /** The verdict, if the work has become needless. */
        @Nullable
        Verdict foregone();

        /** The only call that is made off the loop. */
        Verdict work();

        /** Comes exactly once. */
        void conclude(Verdict verdict);
    }

    private final Owner owner;
    private final Executor threads;
    private final long patienceMillis;
    private final NavigableSet<Ticket> waiting = new TreeSet<>(
            Comparator.<Ticket>comparingInt(ticket -> ticket.rank).thenComparingLong(ticket -> ticket.number));
    private final Map<String, Integer> countByAddress = new HashMap<>();
    private int idleThreads;
    private long lastNumber;

    LoginChecks(Owner owner, Executor threads, int threadCount, long patienceMillis) {
        this.owner = owner;
        this.threads = threads;
        this.idleThreads = threadCount;
        this.patienceMillis = patienceMillis;
    }

    void submit(Check check, int suspicion) {
        int crowd = countByAddress.merge(check.address(), 1, Integer::sum);
        Ticket ticket = new Ticket(check, suspicion == 0 ? 0 : suspicion + crowd, ++lastNumber);
        ticket.deadline = owner.handleAfter(patienceMillis, ticket::expire);
        waiting.add(ticket);
        if (waiting.size() > MAX_WAITING) {
            waiting.last()
                    .end(Verdict.of(
                            Verdict.Kind.CROWDED_OUT, MAX_WAITING + " logins are waiting to be checked: try again"));
        }
        startWhatCan();
    }

    private void startWhatCan() {
        while (idleThreads > 0 && !waiting.isEmpty()) {
            Ticket next = Objects.requireNonNull(waiting.pollFirst());
            Verdict foregone = next.check.foregone();
            if (foregone != null) {
                next.end(foregone);
            } else {
                idleThreads--;
                threads.execute(next::work);
            }
        }
    }

    private final class Ticket {
        final Check check;
        final int rank;
        final long number;
        final FutureTask<Verdict> task;
        Loop.Timer deadline = Loop.Timer.NONE;
        boolean ended;

        Ticket(Check check, int rank, long number) {
            this.check = check;
            this.rank = rank;
            this.number = number;
            this.task = new FutureTask<>(check::work);
        }

        void work() {
            task.run();
            owner.handleSoon(() -> {
                idleThreads++;
                if (!ended) {
                    end(result());
                }
                startWhatCan();
            });
        }

        /** A thread that ignores the interrupt stays taken, so those that hang never grow in number. */
        void expire() {
            task.cancel(true);
            end(Verdict.unchecked("The check had no result within " + patienceMillis + " ms"));
        }

        void end(Verdict verdict) {
            if (!ended) {
                ended = true;
                deadline.cancel();
                waiting.remove(this);
                countByAddress.computeIfPresent(check.address(), (address, count) -> count == 1 ? null : count - 1);
                check.conclude(verdict);
            }
        }

        private Verdict result() {
            try {
                return task.get();
            } catch (ExecutionException | InterruptedException e) {
                // The message is another's, and might hold the password.
                return Verdict.unchecked("The check failed with "
                        + Objects.requireNonNullElse(e.getCause(), e).getClass().getName());
            }
        }
    }
}
