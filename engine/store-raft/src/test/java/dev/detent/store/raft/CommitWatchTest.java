package dev.detent.store.raft;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CommitWatchTest {
    @Test
    void onlyOneEntryThatWaitsForTheWholePatienceCounts() {
        CommitWatch watch = new CommitWatch();
        var entry = new CompletableFuture<Long>();
        for (int busyChecks = 0; busyChecks < 100; busyChecks++) {
            entry.complete(1L);
            entry = new CompletableFuture<>();
            watch.submitted(entry);
            assertThat(watch.isStuck()).isFalse();
        }

        assertThat(Stream.generate(watch::isStuck).limit(CommitWatch.PATIENCE_CHECKS - 1))
                .containsOnly(false);
        assertThat(watch.isStuck()).isTrue();
        entry.complete(1L);
        assertThat(watch.isStuck()).isFalse();
    }

    @Test
    void aWriteThatHangsCountsAlsoWhileNoEngineHasTheLog() {
        CommitWatch watch = new CommitWatch();
        Leadership seat = new Leadership(node -> true, watch);
        watch.submitted(new CompletableFuture<>());

        assertThat(Stream.generate(seat::isStuck).limit(CommitWatch.PATIENCE_CHECKS + 1))
                .endsWith(false, true);
    }
}
