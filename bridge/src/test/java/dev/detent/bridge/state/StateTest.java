package dev.detent.bridge.state;

import static dev.detent.bridge.config.Side.DETENT;
import static dev.detent.bridge.config.Side.PROVIDER;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.bridge.broker.Correlation;
import dev.detent.bridge.broker.PortableDestination;
import dev.detent.bridge.config.Endpoint;
import dev.detent.bridge.config.RouteSpec;
import dev.detent.bridge.state.Requests.Requester;
import dev.detent.wire.Address;
import dev.detent.wire.BranchId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateTest {
    private static final Requester FIRST = new Requester(
            new Correlation("1", false), new PortableDestination(Address.Kind.TEMPORARY_TOPIC, "a", "far"));
    private static final Requester SECOND =
            new Requester(new Correlation("ID:01", true), new PortableDestination(Address.Kind.QUEUE, "b"));

    @TempDir
    Path folder;

    @Test
    void aFolderHasOneOwnerAndALastingIdentityOfItsOwn() throws Exception {
        String node;
        try (StateFile state = StateFile.own(folder)) {
            node = state.node();
            assertThatThrownBy(() -> StateFile.own(folder)).hasMessageContaining("Another bridge is running");
            assertThat(StateFile.tryOpen(folder)).isNull();
        }
        try (StateFile again = StateFile.own(folder);
                StateFile other = StateFile.own(folder.resolve("other"))) {
            assertThat(again.node()).isEqualTo(node).isNotEqualTo(other.node());
        }
    }

    @Test
    void aPreparedBatchIsCountedOnceIfRecoveryCommitsIt() throws Exception {
        Xid kept = BranchId.parse("1:01:02");
        Xid dropped = BranchId.parse("1:03:");
        Counts batch = new Counts();
        batch.add(Count.TAKEN);
        try (StateFile state = StateFile.own(folder)) {
            new Ledger(state).entry("orders", batch).prepare(kept);
            new Ledger(state).entry("orders", batch).prepare(dropped);
        }
        try (StateFile state = StateFile.own(folder)) {
            Ledger ledger = new Ledger(state);
            XAResource recovery = ledger.forRecovery();
            assertThat(recovery.recover(XAResource.TMSTARTRSCAN)).containsExactlyInAnyOrder(kept, dropped);
            assertThat(ledger.isInDoubt("orders")).isTrue();

            recovery.commit(kept, false);
            recovery.commit(kept, false);
            recovery.rollback(dropped);

            assertThat(ledger.totals().get("orders").get(Count.TAKEN)).isOne();
            assertThat(ledger.isInDoubt("orders")).isFalse();
        }
    }

    @Test
    void aCorrelationIdIsReplacedOnlyIfItLeadsElsewhere() throws Exception {
        try (StateFile state = StateFile.own(folder)) {
            Requests requests = new Requests(state, 10);

            assertThat(requests.claim(DETENT, "1", FIRST)).isEqualTo("1");
            assertThat(requests.claim(DETENT, "1", FIRST)).isEqualTo("1");
            assertThat(requests.claim(PROVIDER, "1", SECOND)).isEqualTo("1");
            assertThat(requests.find(DETENT, requests.claim(DETENT, "1", SECOND)))
                    .isEqualTo(SECOND);
            assertThat(requests.find(DETENT, "1")).isEqualTo(FIRST);
        }
    }

    @Test
    void theOldestRequestsGiveWayAndTheFileStaysSmall() throws Exception {
        try (StateFile state = StateFile.own(folder)) {
            Requests requests = new Requests(state, 100);
            for (int i = 0; i < 10_000; i++) {
                requests.put(DETENT, "ID:" + i, FIRST);
                requests.put(DETENT, "often", SECOND);
            }
            assertThat(requests.find(DETENT, "ID:9949")).isNull();
            assertThat(requests.find(DETENT, "ID:9950")).isEqualTo(FIRST);
            assertThat(requests.find(DETENT, "often")).isEqualTo(SECOND);
        }
        assertThat(Files.size(folder.resolve("state.db"))).isLessThan(100_000);
    }

    @Test
    void aKillKeepsAllThatWasSyncedAndNothingLater() throws Exception {
        Path living = folder.resolve("why? 100%");
        try (StateFile state = StateFile.own(living)) {
            for (int i = 0; i < 20; i++) {
                state.setNote("turn", "synced " + i);
                state.sync();
                state.setNote("turn", "later");

                Path remains = remainsOf(living);
                try (StateFile found = StateFile.own(remains)) {
                    assertThat(found.note("turn")).isEqualTo("synced " + i);
                }
            }
        }
    }

    @Test
    void aBridgeWaitsForAReaderOfTheCounts() throws Exception {
        FutureTask<String> bridge = new FutureTask<>(() -> {
            try (StateFile state = StateFile.own(folder)) {
                return state.node();
            }
        });
        String node;
        try (StateFile reader = StateFile.tryOpen(folder)) {
            node = reader.node();
            new Thread(bridge).start();
            assertThatThrownBy(() -> bridge.get(1, SECONDS)).isInstanceOf(TimeoutException.class);
        }
        assertThat(bridge.get()).isEqualTo(node);
    }

    @Test
    void aSubscriptionOutlivesAKillAndChangesOnlyIfItWasNeverMade() throws Exception {
        Path living = folder.resolve("living");
        try (StateFile state = StateFile.own(living)) {
            new Subscriptions(state).declare(List.of(news("a ==")));

            try (StateFile found = StateFile.own(remainsOf(living))) {
                Subscriptions subscriptions = new Subscriptions(found);
                subscriptions.declare(List.of(news("a ==")));
                assertThatThrownBy(() -> subscriptions.declare(List.of(news("a = 1"))))
                        .hasMessageContaining("has subscribed to the detent topic news where a ==");

                subscriptions.withdraw(news("a =="));
                assertThatNoException().isThrownBy(() -> subscriptions.declare(List.of(news("a = 1"))));
            }
        }
    }

    static RouteSpec news(String selector) {
        Endpoint topic = new Endpoint(DETENT, true, false, "news");
        return new RouteSpec("news", topic, null, selector, "news", "client", 1, false, false, false);
    }

    /** The folder as a kill would leave it now. */
    private Path remainsOf(Path living) throws IOException {
        Path remains = Files.createTempDirectory(folder, "killed");
        for (String name : living.toFile().list()) {
            Files.copy(living.resolve(name), remains.resolve(name));
        }
        return remains;
    }
}
