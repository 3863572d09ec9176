package dev.detent.it.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Ports;
import dev.detent.it.fixtures.Run;
import dev.detent.wire.AdminCommand.Subject;
import jakarta.jms.JMSRuntimeException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three members, each a process with a disk of its own. */
@Tag("system")
class RaftFullDiskTest {
    private static final List<String> IDS = List.of("a", "b", "c");

    @TempDir
    Path folder;

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private final Map<Tenant, SmallDisk> disks = new LinkedHashMap<>();

    @AfterEach
    void closeAll() throws Exception {
        for (AutoCloseable resource : opened) {
            resource.close();
        }
    }

    @Test
    void aMemberWithoutRoomStopsAloneAndRejoinsOnceItHasSome() throws Exception {
        startGroup();
        Orders orders = closeLater(
                new Orders(disks.keySet().stream().map(Tenant::address).collect(Collectors.joining(",")), 1000));
        whenItServes(() -> orders.send(1));
        Tenant victim = disks.keySet().iterator().next();
        awaitFullStrength(victim);

        for (SmallDisk disk : disks.values()) {
            disk.fillAllBut(100);
        }
        await().atMost(Run.PATIENCE).untilAsserted(orders::sendUntilRefused);
        orders.drain();

        for (SmallDisk disk : disks.values()) {
            disk.free();
        }
        disks.get(victim).fill();
        await().atMost(Run.PATIENCE).until(() -> !victim.isAlive());
        victim.launch();
        await().atMost(Run.PATIENCE).until(() -> !victim.isAlive());
        whenItServes(() -> orders.send(1));

        disks.get(victim).free();
        victim.launch();
        awaitFullStrength(victim);
        orders.drain();
    }

    private static void awaitFullStrength(Tenant member) {
        member.patiently()
                .untilAsserted(() -> assertThat(member.display(Subject.MEMBER, "*"))
                        .extracting(row -> row.get("ROLE"))
                        .containsExactlyInAnyOrder("ACTIVE", "STANDBY", "STANDBY"));
    }

    /** An election rolls a transaction back, and the leader hears of new room a moment late. */
    private static void whenItServes(ThrowingRunnable work) {
        await().atMost(Run.PATIENCE)
                .ignoreExceptionsInstanceOf(JMSRuntimeException.class)
                .untilAsserted(work);
    }

    private void startGroup() throws IOException {
        List<String> peers = new ArrayList<>();
        for (String id : IDS) {
            peers.add(id + "@127.0.0.1:" + Ports.reserve());
        }
        for (String id : IDS) {
            SmallDisk disk = closeLater(new SmallDisk(folder, 150));
            Tenant member = closeLater(new Tenant(
                    folder,
                    disk.root,
                    "store=raft",
                    "store.segment-size=512KiB",
                    "store.raft.id=" + id,
                    "store.raft.peers=" + String.join(",", peers)));
            disks.put(member, disk);
            member.launch();
        }
    }

    private <T extends AutoCloseable> T closeLater(T resource) {
        opened.push(resource);
        return resource;
    }
}
