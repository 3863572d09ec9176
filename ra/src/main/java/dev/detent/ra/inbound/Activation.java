package dev.detent.ra.inbound;

import dev.detent.jms.InboundConsumer;
import dev.detent.jms.protocol.AckMode;
import dev.detent.ra.inbound.EndpointMXBean.State;
import dev.detent.wire.Logbook;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.resource.ResourceException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/**
 * One bean's endpoint, from activation to deactivation. Whenever it lacks a connection or workers it makes them, on a
 * thread of the server's, and tries again until that succeeds. Its monitor is never held during I/O or a delivery.
 */
final class Activation {
    private static final Logbook LOG = Logbook.of(Activation.class);

    private final String name;
    private final EndpointSettings settings;
    private final BeanInvoker bean;
    private final Locator locator;
    private final Scheduler scheduler;
    private final FailureTracker tracker;
    private final Retry retry;
    private final WorkerSet workers = new WorkerSet();
    private final StandingWarning detached = new StandingWarning();
    private final StandingWarning undelivered = new StandingWarning();
    private final CountDownLatch firstTry = new CountDownLatch(1);
    private boolean replenishing;
    private volatile @Nullable Attachment attachment;
    private volatile @Nullable String pauseReason;
    private volatile boolean stopped;

    Activation(String name, EndpointSettings settings, BeanInvoker bean, Locator locator, Scheduler scheduler) {
        this.name = name;
        this.settings = settings;
        this.bean = bean;
        this.locator = locator;
        this.scheduler = scheduler;
        tracker = new FailureTracker(settings.pauseAfter(), settings.failureDelayMillis());
        retry = new Retry(scheduler, settings.retryInterval(), this::replenishSoon);
    }

    /** Waits at most so long for the first try to attach. */
    void start(Duration patience) {
        replenishSoon();
        try {
            firstTry.await(patience.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void replenishSoon() {
        synchronized (this) {
            if (replenishing || retry.isPending() || !lacksWorkers()) {
                return;
            }
            replenishing = true;
        }
        schedule(this::replenish);
    }

    private void replenish() {
        Runnable next = retry::soon;
        try {
            if (fill()) {
                next = this::filled;
            }
        } catch (JMSException | NamingException | ResourceException | RuntimeException e) {
            warn(e);
            if (e instanceof JMSSecurityException) {
                next = retry::atTheLimit; // Checking a password is costly, and a wrong one is not soon put right.
            }
        } finally {
            synchronized (this) {
                replenishing = false;
                if (!stopped) {
                    next.run();
                }
            }
            firstTry.countDown();
            replenishSoon();
        }
    }

    /** Returns false if the client is reconnecting, which no thread should wait for. */
    private boolean fill() throws JMSException, NamingException, ResourceException {
        AckMode own = settings.dupsOk() ? AckMode.GATHERED : AckMode.EACH;
        while (lacksWorkers()) {
            Attachment current = attach();
            if (current == null || !current.inbound().isUp()) {
                return false;
            }
            addWorker(current.open(bean.isTransacted() ? AckMode.ON_COMMIT : own, settings.maxPrefetch()));
            if (detached.clear()) {
                LOG.write("DET6101I", name + " is now listening to " + locator.describe());
            }
        }
        return true;
    }

    private void filled() {
        if (undelivered.text() == null) {
            retry.succeeded();
        }
    }

    private void warn(Exception cause) {
        if (!stopped) {
            String why = cause instanceof JMSException ? cause.getMessage() : cause.toString();
            detached.raise(
                    name + " cannot listen to " + locator.describe() + " yet, and keeps trying: " + why,
                    cause instanceof RuntimeException ? cause : null);
        }
    }

    /** Returns null once the endpoint has stopped. */
    private @Nullable Attachment attach() throws JMSException, NamingException, ResourceException {
        Attachment old = attachment;
        if (old != null) {
            if (old.inbound().isAlive()) {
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

    private void addWorker(InboundConsumer consumer) {
        Worker worker = new Worker(this, bean, tracker, consumer);
        boolean wanted;
        synchronized (this) {
            wanted = lacksWorkers();
            if (wanted) {
                workers.add(worker);
            }
        }
        if (wanted) {
            worker.awaitMessages();
        } else {
            consumer.close();
        }
    }

    private boolean lacksWorkers() {
        Attachment current = attachment;
        int wanted = current != null && current.isExclusive() ? 1 : settings.concurrency();
        return !stopped && pauseReason == null && workers.size() < wanted;
    }

    void schedule(Runnable task) {
        if (!stopped) {
            scheduler.run(task, () -> !stopped);
        }
    }

    /** Replaces a worker: at once, unless it met trouble that was not the bean's doing. */
    void ended(Worker worker, @Nullable Throwable trouble) {
        if (trouble != null && !stopped) {
            if (isUp()) {
                String kind = trouble.getClass().getName();
                undelivered.raise(name + " cannot be given its messages, which wait: " + kind, trouble);
            }
            retry.soon();
        }
        workers.remove(worker);
        replenishSoon();
    }

    void succeeded(FailureTracker.Attempt attempt) {
        tracker.succeeded(attempt);
        undelivered.clear();
    }

    void failed(FailureTracker.Attempt attempt, @Nullable Throwable cause, boolean connectionHeld) {
        String how = cause == null ? "its transaction was rolled back" : cause.toString();
        LOG.log(Level.DEBUG, () -> "A delivery failed. " + name + " will get the message again", cause);
        undelivered.clear();
        if (tracker.failed(attempt, how, connectionHeld)) {
            pause("Deliveries that failed in a row: " + settings.pauseAfter() + ". The last: " + how, "DET6103W");
        }
    }

    /** Deliveries that have begun run to their end, and all other messages go back to the engine. */
    void pause(String reason, String code) {
        List<InboundConsumer> consumers;
        synchronized (this) {
            if (pauseReason != null || stopped) {
                return;
            }
            pauseReason = reason;
            consumers = workers.consumers();
        }
        reportPause();
        consumers.forEach(InboundConsumer::stop);
        LOG.write(code, name + " is paused until it is resumed through JMX. " + reason);
    }

    void resume() {
        synchronized (this) {
            if (pauseReason == null) {
                return;
            }
            tracker.startAfresh();
            pauseReason = null;
        }
        reportPause();
        LOG.write("DET6105I", name + " is resumed");
        retry.now();
    }

    /** Ends within {@code stopTimeout}. Whatever has not finished by then loses its connection, and so rolls back. */
    void stop() {
        long deadline = System.nanoTime() + settings.stopTimeout().toNanos();
        Attachment last;
        synchronized (this) {
            stopped = true;
            retry.cancel();
            last = attachment;
        }
        if (last == null) {
            return;
        }
        reportPause();
        Scheduler.Alarm overdue = scheduler.after(settings.stopTimeout(), last.inbound()::drop);
        try {
            workers.consumers().forEach(InboundConsumer::stop);
            if (workers.dismiss(Duration.ofNanos(deadline - System.nanoTime()))) {
                workers.consumers().forEach(InboundConsumer::close);
            } else {
                LOG.write("DET6106W", name + " has stopped with deliveries running. Their messages will come again");
                last.inbound().drop();
            }
            last.release();
        } finally {
            overdue.cancel();
        }
    }

    private void reportPause() {
        Attachment current = attachment;
        if (current != null) {
            current.inbound().reportPause(name, locator.describe(), () -> stopped ? null : pauseReason);
        }
    }

    private boolean isUp() {
        Attachment current = attachment;
        return current != null && current.inbound().isUp();
    }

    State state() {
        if (pauseReason != null) {
            return workers.size() == 0 ? State.PAUSED : State.PAUSING;
        }
        return isUp() && detached.text() == null && firstTry.getCount() == 0 ? State.ACTIVE : State.CONNECTING;
    }

    @Nullable
    String problem() {
        return (detached.text() == null ? undelivered : detached).text();
    }

    @Nullable
    String pauseReason() {
        return pauseReason;
    }

    String destination() {
        return locator.describe();
    }

    WorkerSet workers() {
        return workers;
    }

    FailureTracker tracker() {
        return tracker;
    }

    EndpointSettings settings() {
        return settings;
    }
}
