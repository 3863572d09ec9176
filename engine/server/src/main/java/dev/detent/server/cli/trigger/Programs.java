package dev.detent.server.cli.trigger;

import dev.detent.wire.Logbook;
import dev.detent.wire.mq.TriggerMessage;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Starts programs from the allow-list, no more than so many at a time, and sees each to its end. */
public final class Programs {
    private static final Logbook LOG = Logbook.of(Programs.class);

    /** What any program may need, and no secret is kept in. */
    private static final List<String> USUAL_VARIABLES =
            List.of("PATH", "HOME", "USER", "LOGNAME", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "TMPDIR", "JAVA_HOME");

    private static final Duration AFTER_SIGNAL = Duration.ofSeconds(5);

    private final AllowList allowed;
    private final Set<String> inherited = new HashSet<>(USUAL_VARIABLES);
    private final long limit;
    private final Set<Process> running = new HashSet<>();
    private boolean stopping;

    public Programs(AllowList allowed, Collection<String> moreVariables, long limit) {
        this.allowed = allowed;
        this.limit = limit;
        inherited.addAll(moreVariables);
    }

    /** Returns false if the monitor is stopping. */
    synchronized boolean awaitRoom() throws InterruptedException {
        while (running.size() >= limit && !stopping) {
            wait();
        }
        return !stopping;
    }

    /** The trigger only picks an entry of the list. None of its texts is part of the command. */
    synchronized void start(TriggerMessage trigger) throws RefusedTrigger {
        String name = "'" + trigger.application() + "'";
        List<String> command = allowed.commands().get(trigger.application());
        if (command == null) {
            throw new RefusedTrigger("The APPLICID " + name + " of the process " + trigger.process()
                    + ", for the queue " + trigger.queue() + ", is not on the trigger monitor's allow-list");
        }
        ProcessBuilder builder =
                new ProcessBuilder(command).inheritIO().redirectInput(Redirect.from(new File("/dev/null")));
        builder.environment().keySet().retainAll(inherited);
        builder.environment().putAll(Triggers.variablesOf(trigger));
        Process process;
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new RefusedTrigger(
                    name + " could not be started for the queue " + trigger.queue() + ": " + e.getMessage());
        }
        running.add(process);
        String label = name + " (pid " + process.pid() + ") for the queue " + trigger.queue();
        LOG.write("DET5201I", "Started " + label);
        var unused = process.onExit().thenRun(() -> ended(process, label));
    }

    private synchronized void ended(Process process, String label) {
        LOG.write(process.exitValue() == 0 ? "DET5202I" : "DET5203W", label + " exited with " + process.exitValue());
        running.remove(process);
        notifyAll();
    }

    synchronized boolean isStopping() {
        return stopping;
    }

    synchronized void takeNoMore() {
        stopping = true;
        notifyAll();
    }

    /** Waits for the programs to end, then tells them to, and at last kills them. */
    public synchronized void stop(Duration patience) throws InterruptedException {
        if (!running.isEmpty()) {
            LOG.write(
                    "DET5208I",
                    "Waiting up to " + patience.toSeconds() + "s for the programs that run: " + running.size());
        }
        awaitAll(patience);
        signal("SIGTERM", ProcessHandle::destroy);
        signal("SIGKILL", ProcessHandle::destroyForcibly);
    }

    private void signal(String name, Consumer<ProcessHandle> send) throws InterruptedException {
        for (Process process : running) {
            LOG.write("DET5209W", "Sending " + name + " to pid " + process.pid() + " and its descendants");
            // They are listed first, since a process's children are no longer its own once it has gone.
            Stream.concat(Stream.of(process.toHandle()), process.descendants())
                    .toList()
                    .forEach(send);
        }
        awaitAll(AFTER_SIGNAL);
    }

    private void awaitAll(Duration patience) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (!running.isEmpty() && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
    }
}
