package dev.detent.runtime.admin;

import dev.detent.core.Quiescence;
import dev.detent.core.admin.Administration;
import dev.detent.runtime.Owner;
import dev.detent.runtime.support.ProcessReport;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Daemons;
import dev.detent.wire.Logbook;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/** Serves the admin commands that concern the engine's process, for each of its owners in turn. */
public final class ProcessCommands implements AutoCloseable {
    private static final Logbook LOG = Logbook.of(ProcessCommands.class);

    /** For a front end on another thread, such as HTTP, to pass on the answer that it has been given. */
    private static final long GRACE_MILLIS = 250;

    private final ExecutorService worker = Daemons.worker("detent-support");
    private final ProcessReport report;

    private volatile @Nullable Runnable stop;

    public ProcessCommands(@Nullable Path folder) {
        this.report = new ProcessReport(folder);
    }

    public void onStopCommand(Runnable action) {
        stop = action;
    }

    public void offerTo(Owner owner) {

        Administration administration = owner.broker().administration();
        administration.on(Verb.STOP, Subject.ENGINE, command -> stop(owner));
        administration.describeWith((command, answer) -> {
            CompletableFuture<?> unused = CompletableFuture.supplyAsync(() -> report.answer(command), worker)
                    .exceptionally(
                            fault -> AdminResult.refused(new Refusal(Refusal.Code.ILLEGAL_STATE, fault.toString())))
                    .thenAccept(result -> owner.handleSoon(() -> answer.accept(result)));
        });
        owner.broker().quiescence().reportTo(ProcessCommands::report);
    }

    @Override
    public void close() {
        worker.shutdownNow();
    }

    private void stop(Owner owner) {
        Runnable action = stop;
        if (action == null) {
            throw new Refusal(
                    Refusal.Code.ILLEGAL_STATE,
                    "This engine is a part of an application or its server, which stops it");
        }
        if (!owner.broker().quiescence().isOn()) {
            throw new Refusal(Refusal.Code.ILLEGAL_STATE, "Only a quiescing engine can be stopped. Quiesce it first");
        }
        LOG.write("DET2503I", "The engine is stopping on an administrator's command");
        owner.afterAnswer(() -> owner.handleAfter(GRACE_MILLIS, action));
    }

    private static void report(Quiescence.Mode mode) {
        if (mode == Quiescence.Mode.OFF) {
            LOG.write("DET2502I", "The engine takes new work again");
        } else {
            LOG.write("DET2501I", Quiescence.REASON + (mode == Quiescence.Mode.DRAIN ? ". Consumers go on" : ""));
        }
    }
}
