package dev.detent.store.jdbc;

import static dev.detent.store.Rig.bytes;
import static dev.detent.store.jdbc.Site.FAILOVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.detent.it.databases.DatabaseServer;
import dev.detent.store.Rig;
import dev.detent.store.jdbc.Site.Node;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What can be tried only on a server that the tests run themselves. */
abstract class ServerContract extends DatabaseContract {
    abstract DatabaseServer server();

    @Override
    Map<String, String> database() {
        return server().settings();
    }

    /** Two stores share the one crash, since a restart takes a while. */
    @Test
    void aCrashOfTheDatabaseLosesNothingWithOrWithoutFailover() throws Exception {
        try (Site otherSite = new Site(database())) {
            Node yielding = site.join(FAILOVER + "=true");
            Rig first = yielding.own();
            long confirmed = first.store(bytes(1, 1000));
            Rig patient = otherSite.join(FAILOVER + "=false").own();
            long before = patient.store(bytes(2, 1000));

            server().crash();
            long during = patient.append(bytes(3, 1000));
            patient.log.flush();
            first.append(bytes(4, 1000));
            first.log.flush();
            assertThat(lossOf(first)).hasMessageContaining(FAILOVER);
            first.log.close();
            CompletableFuture<Rig> second = yielding.nextTerm().openAside();
            patient.settle();
            assertThat(patient.log.durablePosition()).isLessThan(during);

            server().restart();
            assertThat(second.join().batches).containsOnlyKeys(confirmed);
            patient.flushPast(during);
            patient.log.close();
            assertThat(otherSite.join().own().batches).containsOnlyKeys(before, during);
        }
    }

    @Test
    void noWaitOnAFrozenDatabaseIsEndless() throws IOException {
        String timeout = "store.jdbc.timeout=1s";
        Rig rig = connectedOwner(site.join(timeout));
        long durable = rig.log.durablePosition();
        server().freeze();
        try {
            rig.append(bytes(2, 8 << 20));
            rig.log.flush();
            assertThatIOException()
                    .isThrownBy(site.join(timeout, "sib.msgstore.jdbcInitialDatasourceWaitTimeout=0")::own)
                    .withMessageContainingAll("jdbcInitialDatasourceWaitTimeout", "store.jdbc.timeout");
            assertThat(lossOf(rig)).hasMessageContaining("store.jdbc.timeout");
            rig.log.close();
        } finally {
            server().thaw();
        }
        assertThat(rig.log.durablePosition()).isEqualTo(durable);
    }

    /** One that has stored a batch. A short deadline may pass on a busy machine too, and end a term before that. */
    private static Rig connectedOwner(Node node) throws IOException {
        while (true) {
            Rig rig = node.own();
            long position = rig.append(bytes(1, 10));
            rig.log.flush();
            rig.await(() -> rig.log.durablePosition() > position);
            if (rig.losses.isEmpty()) {
                return rig;
            }
            assertThat(lossOf(rig)).hasMessageContaining("store.jdbc.timeout");
            rig.log.close();
        }
    }

    @Test
    void aWrongPasswordFailsAtOnceAndIsNotRepeated() throws IOException {
        assertThatIOException()
                .isThrownBy(site.join("store.jdbc.password=not-the-password")::own)
                .withMessageContaining("refuses this engine")
                .withMessageNotContaining("not-the-password")
                .withNoCause();
    }
}
