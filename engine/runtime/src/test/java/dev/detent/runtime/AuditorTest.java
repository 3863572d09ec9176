package dev.detent.runtime;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.core.audit.Actor;
import dev.detent.core.audit.Via;
import dev.detent.core.rights.Principal;
import dev.detent.runtime.audit.AuditFiles;
import dev.detent.runtime.audit.AuditLog;
import dev.detent.runtime.audit.Auditor;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.settings.Settings;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditorTest {
    private static final Actor ACTOR = new Actor(Principal.TOKEN_HOLDER, "here", Via.CLIENT);
    private static final AdminCommand CLEAR =
            new AdminCommand(AdminCommand.Verb.CLEAR, AdminCommand.Subject.QUEUE, "orders", Map.of());

    private final Scheduler loop = new Scheduler(new Random(1));
    private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();
    private final CompletableFuture<Void> disk = new CompletableFuture<>();
    private final List<String> answers = new ArrayList<>();
    private AuditLog log;
    private Auditor auditor;

    @BeforeEach
    void hangTheDisk(@TempDir Path data) {
        ScheduledExecutorService writer = Threads.newLoop();
        writer.execute(disk::join);
        log = new AuditLog(AuditFiles.of(data, Settings.DEFAULTS).orElseThrow(), Clock.systemUTC(), writer);
        auditor = new Auditor(log, loop, events::add);
    }

    @AfterEach
    void close() {
        disk.complete(null);
        log.close();
    }

    @Test
    void answersWaitInOrderForChangesButNotForRefusals() throws Exception {
        auditor.refused(ACTOR, "PUT", "No right");
        auditor.afterWriting(() -> answers.add("refused"));
        auditor.changed(ACTOR, CLEAR, null);
        auditor.afterWriting(() -> answers.add("cleared"));
        auditor.afterWriting(() -> answers.add("displayed"));
        assertThat(answers).containsExactly("refused");
        assertThat(events).isEmpty();

        disk.complete(null);
        events.poll(60, SECONDS).run();
        assertThat(answers).containsExactly("refused", "cleared", "displayed");
        assertThat(log.latest(2)).anyMatch(line -> line.contains("CLEAR"));
    }

    @Test
    void aDiskThatHangsDelaysOneAnswerAndNoMore() {
        auditor.changed(ACTOR, CLEAR, null);
        auditor.afterWriting(() -> answers.add("first"));
        loop.advanceTo(Auditor.PATIENCE_MILLIS);
        loop.step();
        events.remove().run();

        auditor.changed(ACTOR, CLEAR, null);
        auditor.afterWriting(() -> answers.add("second"));
        assertThat(answers).containsExactly("first", "second");
    }
}
