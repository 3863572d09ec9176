package dev.detent.it.failover;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.it.databases.Postgres;
import dev.detent.it.fixtures.Run;
import dev.detent.it.history.Ledger;
import dev.detent.ra.Relay;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Puts a group of real engines through every fault under load, and checks the history. {@code -Dfailover.seed} and
 * {@code -Dfailover.rounds} vary the run. It needs PostgreSQL, libfaketime and a C compiler.
 */
@Tag("system")
@Timeout(value = 1, unit = HOURS) // The messages' lifetime. Each wait has a limit of its own.
class FailoverTest {
    private static final long SEED = Long.getLong("failover.seed", 1);
    private static final int ROUNDS = Integer.getInteger("failover.rounds", 1);
    private static final System.Logger LOG = System.getLogger(FailoverTest.class.getName());

    private interface Step {
        void on(Member member) throws Exception;
    }

    private interface Harm {
        void to(Witness witness) throws Exception;
    }

    private record Fault(String name, Harm harm) {}

    /** How long harm to an owner lasts. */
    private enum Until {
        SUCCEEDED,
        CLIENTS_CARRY_ON
    }

    private final Ledger ledger = Ledger.whereLinksAreCut();
    private final Random random = new Random(SEED);
    private Group group;
    private Load load;

    /** The members' logs stay after a failure. */
    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    @BeforeEach
    void makeGroup() throws Exception {
        group = new Group(folder, ledger);
        load = new Load(Group.urlOf(group.members) + "?sib.trm.linger=60&connect.timeout=2s", ledger, random);
    }

    @AfterEach
    void stop() throws Exception {
        try {
            group.close();
        } finally {
            load.close();
        }
    }

    @Test
    void onPostgresql() throws Exception {
        try (Postgres database = Postgres.start()) {
            for (Member member : group.members) {
                Relay link = new Relay(database.port());
                member.storeLinks.add(link);
                member.settings.putAll(database.settings());
                member.settings.put("store.jdbc.url", database.url(link.port()));
            }
            survive(
                    new Fault("a restart of the database", witness -> database.restart()),
                    new Fault("a crash of the database", witness -> {
                        database.crash();
                        database.restart();
                    }));
        }
    }

    @Test
    void onThreeRaftMembers() throws Exception {
        for (Member member : group.members) {
            StringJoiner peers = new StringJoiner(",").add(member.name + "@127.0.0.1:" + member.raftPort);
            for (Member other : group.without(member)) {
                Relay link = new Relay(other.raftPort);
                member.storeLinks.add(link);
                other.storeLinks.add(link);
                peers.add(other.name + "@" + link.address());
            }
            member.settings.putAll(Map.of(
                    "store",
                    "raft",
                    "store.raft.id",
                    member.name,
                    "store.raft.peers",
                    peers.toString(),
                    "store.raft.secret",
                    "the secret of this test"));
        }
        survive(
                new Fault("kill -9 of all members", witness -> {
                    group.kill();
                    group.start();
                }),
                new Fault("the loss of the owner and its disk", witness -> {
                    depose(witness, Member::destroy, Until.CLIENTS_CARRY_ON, Member::start);
                    group.awaitFullStrength();
                }));
    }

    private void survive(Fault... ofTheStore) throws Exception {
        List<Fault> faults = new ArrayList<>(List.of(
                new Fault(
                        "kill -9 of the owner",
                        witness -> depose(witness, Member::kill, Until.CLIENTS_CARRY_ON, Member::start)),
                new Fault(
                        "a clean stop of the owner",
                        witness -> depose(witness, Member::stop, Until.SUCCEEDED, Member::start)),
                new Fault("a long SIGSTOP of the owner", witness -> freeze(witness, Until.CLIENTS_CARRY_ON)),
                new Fault("a short SIGSTOP of the owner", witness -> freeze(witness, Until.SUCCEEDED)),
                new Fault(
                        "a reset between owner and store",
                        witness -> isolate(witness, Relay::cut, Until.CLIENTS_CARRY_ON)),
                new Fault("silence between owner and store", witness -> isolate(witness, Relay::stall, anyEnd())),
                new Fault("a reset between clients and group", witness -> cutClients(Relay::cut)),
                new Fault("silence between clients and group", witness -> cutClients(Relay::stall))));
        faults.addAll(List.of(ofTheStore));
        group.start();
        load.start();
        load.awaitProgress();
        for (int round = 0; round < ROUNDS; round++) {
            Collections.shuffle(faults, random);
            for (Fault fault : faults) {
                inflict(fault);
            }
        }
        load.drain(group.members.get(0).data);

        ledger.verify();
        assertThat(ledger.repeats()).as("repeats that were checked").isPositive();
    }

    private void inflict(Fault fault) throws Exception {
        try (Witness witness = group.awaitOwnerAmong(group.members)) {
            LOG.log(
                    System.Logger.Level.INFO,
                    "After {0} deliveries, {1} meets {2}",
                    ledger.progress(),
                    witness.owner.name,
                    fault.name);
            fault.harm.to(witness);
        }
        load.awaitProgress();
    }

    private Until anyEnd() {
        return random.nextBoolean() ? Until.SUCCEEDED : Until.CLIENTS_CARRY_ON;
    }

    private void freeze(Witness witness, Until end) throws Exception {
        depose(witness, owner -> owner.signal("STOP"), end, owner -> owner.signal("CONT"));
    }

    private void isolate(Witness witness, Consumer<Relay> cut, Until end) throws Exception {
        depose(witness, owner -> owner.storeLinks.forEach(cut), end, owner -> owner.storeLinks.forEach(Relay::heal));
    }

    /** Once a successor has confirmed a send, the old owner gets one, which is waiting for it when it is mended. */
    private void depose(Witness old, Step harm, Until end, Step mend) throws Exception {
        harm.on(old.owner);
        group.awaitOwnerAmong(group.without(old.owner)).close();
        CompletableFuture<Boolean> answer = old.send();
        if (end == Until.CLIENTS_CARRY_ON) {
            load.awaitProgress();
        }
        mend.on(old.owner);
        answer.get(Run.PATIENCE.toSeconds(), SECONDS);
    }

    private void cutClients(Consumer<Relay> cut) {
        List<Relay> links = group.members.stream().map(member -> member.clients).toList();
        links.forEach(cut);
        IntSupplier tries =
                () -> links.stream().mapToInt(Relay::connectionsMade).sum();
        int enough = tries.getAsInt() + load.size() * links.size();
        await("clients to try again").atMost(Run.PATIENCE).until(() -> tries.getAsInt() >= enough);
        links.forEach(Relay::heal);
    }
}
