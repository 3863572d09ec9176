package dev.detent.store.raft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.store.Disk;
import dev.detent.store.raft.replica.Identity;
import dev.detent.store.raft.replica.ReplicaState;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiskReserveTest {
    /** Each other member that answers has room (+) or not (-). */
    @ParameterizedTest
    @CsvSource(textBlock = """
            1000, 0,   '++',   3, true
            1000, 0,   '+-',   3, true
            1000, 0,   '--',   3, false
            1000, 0,   '-',    3, false
            1000, 0,   '',     3, true
            1000, 0,   '+---', 5, false
            1000, 0,   '++--', 5, true
            100,  0,   '++',   3, false
            1000, 400, '++',   3, false
            """)
    void aGroupHasRoomWhileItsLeaderAndAMajorityHave(
            long freeMiB, long checkpointMiB, String others, int voters, boolean room) throws IOException {
        Disk disk = (Disk) Proxy.newProxyInstance(
                Disk.class.getClassLoader(),
                new Class<?>[] {Disk.class},
                (proxy, method, arguments) -> method.getName().equals("freeBytes") ? (Object) (freeMiB << 20) : "data");
        List<MemberStatus> cards = others.chars()
                .mapToObj(sign -> new MemberStatus(
                        Identity.blank("a", List.of()), "", "", false, true, 0, 0, sign == '+', false, 1))
                .toList();

        assertThat(new DiskReserve(disk, 32 << 20)
                        .review(new ReplicaState(new UUID(1, 2)), checkpointMiB << 20, cards, voters))
                .isEqualTo(room);
    }
}
