package dev.detent.store.raft;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.util.Daemon;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Ratis's log is the one place where a test can hold up a change of role. */
@Isolated
class ClosingTest extends GroupFixture {
    private final Logger server = Logger.getLogger(RaftServer.Division.class.getName());
    private final Logger roles = Logger.getLogger("org.apache.ratis.server.impl.RoleInfo");
    private final CompletableFuture<Thread> steppingDown = new CompletableFuture<>();
    private final CompletableFuture<Void> rolesStopped = new CompletableFuture<>();

    @Test
    void aLeaderThatStepsDownAsItClosesLeavesNoThread() throws IOException {
        cluster.useRealTimers();
        Running owner = startAll(THREE);
        for (Logger logger : new Logger[] {server, roles}) {
            logger.setFilter(line -> holdUpSteppingDown(owner, line));
            logger.setLevel(Level.INFO);
        }
        cluster.cutOff(owner.number);
        soon().until(steppingDown::isDone);
        ThreadGroup threads = steppingDown.join().getThreadGroup();

        owner.stop();

        assertThat(rolesStopped).isDone();
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread instanceof Daemon && thread.getThreadGroup() == threads);
    }

    private boolean holdUpSteppingDown(Running member, LogRecord line) {
        String text = line.getMessage();
        if (text.startsWith(member.id) && text.matches(".*: changes role from +LEADER to FOLLOWER .*")) {
            steppingDown.complete(Thread.currentThread());
            rolesStopped.join();
        } else if (text.startsWith(member.id) && text.matches(".*: shutdown .*LeaderStateImpl")) {
            rolesStopped.complete(null);
        }
        return false;
    }

    @AfterEach
    void restoreLog() {
        rolesStopped.complete(null);
        for (Logger logger : new Logger[] {server, roles}) {
            logger.setLevel(null);
            logger.setFilter(null);
        }
    }
}
