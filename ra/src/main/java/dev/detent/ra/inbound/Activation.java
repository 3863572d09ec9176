package dev.detent.ra.inbound;

import dev.detent.jms.Tap;
import dev.detent.jms.link.Feed;
import dev.detent.ra.inbound.EndpointMXBean.State;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.resource.ResourceException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/**
 * One bean's endpoint, from activation to deactivation. Whenever it lacks a connection or workers it tends itself, on a
 * thread of the server's, and tries again until that succeeds. Its monitor is never held during I/O or a delivery.
 */
final class Activation {
    private static final System.Logger LOG = System.getLogger(Activation.class.getName());
    private static final long FIRST_RETRY_MILLIS = 100;
    private static final long LONGEST_RETRY_MILLIS = 2000;

    private final String name;
    private final Plan plan;
    private final Bean bean;
    private final Locator locator;
    private final Scheduler scheduler;
    private final Outcomes outcomes;
    private final Complaint detached = new Complaint();
    private final Complaint undelivered = new Complaint();
    private final Set<Worker> workers = new HashSet<>();
    private @Nullable Attachment attachment;
    private Scheduler.@Nullable Alarm retry;
    private long retryMillis = FIRST_RETRY_MILLIS;
    private int turns;
    private boolean tending;
    private boolean tendedOnce;
    private volatile @Nullable String pauseReason;
    private volatile @Nullable String lastFailure;
    private volatile boolean stopped;

    Activation(String name, Plan plan, Bean bean, Locator locator, Scheduler scheduler) {
        this.name = name;
        this.plan = plan;
        this.bean = bean;
        this.locator = locator;
        this.scheduler = scheduler;
        outcomes = new Outcomes(plan.pauseAfter(), plan.failureDelayMillis());
    }

    /** Waits at most so long for the first try to attach. */
    void start(Duration patience) {
        tendSoon();
        await(() -> tendedOnce, System.nanoTime() + patience.toNanos());
    }

    private void tendSoon() {
        synchronized (this) {
            if (tending || retry != null || !lacksWorkers()) {
                return;
            }
            tending = true;
        }
        schedule(this::tend);
    }

    private void tend() {
        Duration pause = null;
        try {
            if (!fill()) {
                pause = nextPause();
            } else if (detached.clear()) {
                LOG.log(Level.INFO, name + " is now listening to " + locator.describe());
            }
        } catch (JMSException | NamingException | ResourceException | RuntimeException e) {
            // Checking a password is costly, and a wrong one is not soon put right.
            pause = e instanceof JMSSecurityException ? plan.retryInterval() : nextPause();
            if (!stopped) {
                String why = e instanceof JMSException ? e.getMessage() : e.toString();
                detached.raise(
                        name + " cannot listen to " + locator.describe() + " yet, and keeps trying: " + why,
                        e instanceof RuntimeException ? e : null);
            }
        } finally {
            tended(pause);
        }
    }

    /** Returns false if the client is reconnecting, which no thread should wait for. */
    private boolean fill() throws JMSException, NamingException, ResourceException {
        while (lacksWorkers()) {
            Attachment current = attachment();
            if (current == null || !current.supply().isUp()) {
                return false;
            }
            Feed.Acks own = plan.dupsOk() ? Feed.Acks.GATHERED : Feed.Acks.EACH;
            employ(current.open(bean.isTransacted() ? Feed.Acks.ON_COMMIT : own, plan.mostAhead()));
        }
        return true;
    }

    /** Returns null once the endpoint has stopped. */
    private @Nullable Attachment attachment() throws JMSException, NamingException, ResourceException {
        Attachment old = currentAttachment();
        if (old != null) {
            if (old.supply().isAlive()) {
                return old;
            }
            old.release();
        }
        Attachment fresh = locator.attach();
        synchronized (this) {
            if (!stopped) {
                attachment = fresh;
                return fresh;
            }
        }
        fresh.release();
        return null;
    }

    private void employ(Tap tap) {
        Worker worker = new Worker(this, bean, outcomes, tap);
        boolean wanted;
        synchronized (this) {
            wanted = lacksWorkers() && workers.add(worker);
        }
        if (wanted) {
            worker.awaitMessages();
        } else {
            tap.close();
        }
    }

    private void tended(@Nullable Duration pause) {
        synchronized (this) {
            tending = false;
            tendedOnce = true;
            notifyAll();
            if (pause != null) {
                retryAfter(pause);
            } else if (undelivered.text() == null) {
                retryMillis = FIRST_RETRY_MILLIS;
            }
        }
        tendSoon();
    }

    private synchronized Duration nextPause() {
        long millis = Math.min(retryMillis, plan.retryInterval().toMillis());
        retryMillis = Math.min(2 * retryMillis, LONGEST_RETRY_MILLIS);
        return Duration.ofMillis(millis);
    }

    private synchronized void retryAfter(Duration pause) {
        if (retry == null && !stopped) {
            retry = scheduler.after(pause, this::retryNow);
        }
    }

    private void retryNow() {
        cancelRetry();
        tendSoon();
    }

    private synchronized void cancelRetry() {
        if (retry != null) {
            retry.cancel();
            retry = null;
        }
    }

    private synchronized boolean lacksWorkers() {
        int wanted = attachment != null && attachment.isExclusive() ? 1 : plan.concurrency();
        return !stopped && pauseReason == null && workers.size() < wanted;
    }

    void schedule(Runnable task) {
        if (!stopped) {
            scheduler.run(name, task, () -> !stopped);
        }
    }

    /** Returns false once the endpoint has stopped, which sees to its workers itself. */
    synchronized boolean beginTurn() {
        turns += stopped ? 0 : 1;
        return !stopped;
    }

    synchronized void endTurn() {
        turns--;
        notifyAll();
    }

    /** Replaces a worker: at once, unless it met trouble that was not the bean's doing. */
    void ended(Worker worker, @Nullable Throwable trouble) {
        if (trouble != null && !stopped && isUp()) {
            undelivered.raise(
                    name + " cannot be given its messages, which wait: "
                            + trouble.getClass().getName(),
                    trouble);
        }
        synchronized (this) {
            workers.remove(worker);
            if (trouble != null && retry == null) {
                retryAfter(nextPause());
            }
        }
        tendSoon();
    }

    void succeeded(Outcomes.Attempt attempt) {
        outcomes.succeeded(attempt);
        undelivered.clear();
    }

    void failed(Outcomes.Attempt attempt, @Nullable Throwable cause, boolean connectionHeld) {
        String what = cause == null ? "its transaction was rolled back" : cause.toString();
        lastFailure = what;
        LOG.log(Level.DEBUG, () -> "A delivery to " + name + " failed", cause);
        if (outcomes.failed(attempt, connectionHeld)) {
            pause(plan.pauseAfter() + " deliveries in a row failed. The last: " + what, Level.WARNING);
        }
    }

    /** Deliveries that have begun run to their end, and all other messages go back to the engine. */
    void pause(String reason, Level level) {
        synchronized (this) {
            if (pauseReason != null || stopped) {
                return;
            }
            pauseReason = reason;
        }
        taps().forEach(Tap::stop);
        LOG.log(level, name + " is paused until it is resumed through JMX. " + reason);
    }

    /** Returns false if a delivery outlasts {@code stopTimeout}. */
    boolean awaitQuiet() {
        return await(() -> turns == 0, System.nanoTime() + plan.stopTimeout().toNanos());
    }

    void resume() {
        synchronized (this) {
            if (pauseReason == null) {
                return;
            }
            outcomes.startAfresh();
            pauseReason = null;
        }
        LOG.log(Level.INFO, name + " is resumed");
        retryNow();
    }

    /** Ends within {@code stopTimeout}. Whatever has not finished by then loses its connection, and so rolls back. */
    void stop() {
        long deadline = System.nanoTime() + plan.stopTimeout().toNanos();
        Attachment last;
        synchronized (this) {
            stopped = true;
            cancelRetry();
            last = attachment;
        }
        if (last == null) {
            return;
        }
        Runnable cut = last.supply()::drop;
        Scheduler.Alarm overdue = scheduler.after(plan.stopTimeout(), cut);
        try {
            taps().forEach(Tap::stop);
            if (await(() -> turns == 0, deadline)) {
                taps().forEach(Tap::close);
            } else {
                LOG.log(
                        Level.WARNING,
                        name + " has stopped with deliveries still running. Their messages will come again");
                cut.run();
            }
            last.release();
        } finally {
            overdue.cancel();
        }
    }

    private synchronized List<Tap> taps() {
        return workers.stream().map(Worker::tap).toList();
    }

    private synchronized boolean await(BooleanSupplier condition, long deadline) {
        try {
            for (long left = deadline - System.nanoTime();
                    !condition.getAsBoolean() && left > 0;
                    left = deadline - System.nanoTime()) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return condition.getAsBoolean();
    }

    private synchronized @Nullable Attachment currentAttachment() {
        return attachment;
    }

    private synchronized boolean isUp() {
        return attachment != null && attachment.supply().isUp();
    }

    synchronized State state() {
        if (pauseReason != null) {
            return turns == 0 ? State.PAUSED : State.PAUSING;
        }
        return isUp() && detached.text() == null && tendedOnce ? State.ACTIVE : State.CONNECTING;
    }

    synchronized int turns() {
        return turns;
    }

    @Nullable
    String problem() {
        return (detached.text() == null ? undelivered : detached).text();
    }

    @Nullable
    String pauseReason() {
        return pauseReason;
    }

    @Nullable
    String lastFailure() {
        return lastFailure;
    }

    Outcomes outcomes() {
        return outcomes;
    }

    Plan plan() {
        return plan;
    }

    String destination() {
        return locator.describe();
    }
}
