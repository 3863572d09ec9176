package dev.detent.it.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.it.failover.Port;
import dev.detent.it.process.Run;
import dev.detent.wire.AdminCommand.Subject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three members, each a process with a disk of its own. */
@Tag("system")
class RaftFullDiskTest {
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
        orders.send(5);
        Tenant victim = disks.keySet().stream()
                .filter(member -> member.output().contains("is ready"))
                .findFirst()
                .orElseThrow();

        disks.get(victim).fillAllBut(50);
        orders.sendUntilRefused();
        orders.drain();
        
disks.get(victim).fill();
await().atMost(Run.PATIENCE).until(() -> !victim.isAlive());
victim.launch();
await().atMost(Run.PATIENCE).until(() -> !victim.isAlive());
orders.send(5);

disks.get(victim).free();
victim.launch();
victim.patiently().untilAsserted(() -> assertThat(victim.display(Subject.MEMBER, "*")).extracting(row -> row.get("ROLE")).containsExactlyInAnyOrder("ACTIVE", "STANDBY", "STANDBY"));
orders.drain();
}

    private void startGroup() throws IOException {
        List<String> peers = new ArrayList<>();
        for (String id : List.of("a", "b", "c")) {
            peers.add(id + "@127.0.0.1:" + closeLater(new Port()).number());
        }
        for (String id : List.of("a", "b", "c")) {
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
        await().atMost(Run.PATIENCE)
                .until(() -> disks.keySet().stream()
                        .anyMatch(member -> member.output().contains("is ready")));
    }

    private <T extends AutoCloseable> T closeLater(T resource) {
        opened.push(resource);
        return resource;
    }
}
