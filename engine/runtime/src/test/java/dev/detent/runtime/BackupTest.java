package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.admin.Progress;
import dev.detent.runtime.backup.Backup;
import dev.detent.runtime.backup.LiveBackup;
import dev.detent.runtime.backup.StoppedStore;
import dev.detent.store.Disk;
import dev.detent.store.SimulatedDisk;
import dev.detent.wire.Parcel;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BackupTest extends BackupFixture {
    private final SimulatedDisk backup = newDisk();

    /** Several parts' worth, most of it in segments that are otherwise dead. */
    @BeforeEach
    void fill() throws IOException {
        start();
        churn(1200, 2);
    }

    private static List<Integer> kept() {
        return IntStream.range(0, 600).map(i -> 2 * i + 1).boxed().toList();
    }

    private Request part(long number) {
        return new Request.Backup(Caller.CALL, machine.owner().terms().adminToken(), number);
    }

    private byte[] fetch(Caller admin, long number) {
        admin.tell(part(number));
        return admin.one(Response.Piece.class).bytes();
    }

    private Backup backUp(Disk target) throws IOException {
        Caller admin = Caller.of(machine);
        try {
            return Backup.take(target, IDENTITY, NOW, Progress.hidden(), number -> fetch(admin, number));
        } finally {
            admin.wire.cut();
            machine.settle();
        }
    }

    private long segments() throws IOException {
        return machine.disk.list().stream()
                .filter(name -> name.startsWith("segment"))
                .count();
    }

    @Test
    void holdsTheMomentOfItsStartWhileEverySegmentDiesAndIsReused() throws IOException {
        caller.tell(pipeline(Caller.TRANSACTED, 10));
        Caller admin = Caller.of(machine);

        Backup taken = Backup.take(backup, IDENTITY, NOW, Progress.hidden(), number -> {
            if (number == 1) {
                caller.succeeds(new Request.Commit(Caller.CALL, Caller.TRANSACTED, List.of()));
                assertThat(drain(machine, KEPT)).hasSize(600);
                churn(1000, 50);
            }
            return fetch(admin, number);
        });
        backup.crash();

        assertThat(taken.contents().messages()).isEqualTo(600);
        Machine restored = restore(backup);
        List<Parcel> parcels = drain(restored, KEPT);
        assertThat(numbers(parcels)).isEqualTo(kept());
        assertThat(parcels.stream().map(Parcel::deliveryCount).distinct()).containsExactly(2);
        assertThat(drain(restored, QUEUE)).as("the open transaction").isEmpty();
        assertThat(Caller.of(restored).welcome.store()).isNotEqualTo(caller.welcome.store());
        machine.pass(2000);
        assertThat(segments()).isLessThan(12);
    }

    @Test
    void aStoppedEngineGivesTheSameAndIsNotTouched() throws IOException {
        machine.cutPower();
        long written = machine.disk.writtenBytes();

        try (StoppedStore store = open(machine.disk)) {
            store.backUpInto(backup, NOW);
        }

        assertThat(machine.disk.writtenBytes()).isEqualTo(written);
        assertThat(numbers(drain(restore(backup), KEPT))).isEqualTo(kept());
    }

    @Test
    void aLostConnectionFreesTheSegments() throws IOException {
        Caller admin = startBackupAndDrain();

        admin.wire.cut();
        machine.pass(1000);

        assertThat(segments()).isLessThan(8);
        assertThat(backUp(backup).contents().messages()).isZero();
    }

    @Test
    void soDoesOneThatStopsAsking() throws IOException {
        Caller admin = startBackupAndDrain();
        caller.isRefused(part(0), Refusal.Code.IN_USE, "Another backup");

        machine.pass(LiveBackup.IDLE_MILLIS + 1000);

        assertThat(segments()).isLessThan(8);
        admin.isRefused(part(1), Refusal.Code.ILLEGAL_STATE, "no part was asked for");
    }

    @Test
    void aFullDiskComesFirst() throws IOException {
        Caller admin = startBackupAndDrain();
        machine.disk.limitCapacity(machine.disk.usedBytes());

        for (int i = 0; i < 600; i++) {
            caller.tell(send(KEPT, 2000));
        }
        machine.pass(2000);

        admin.isRefused(part(1), Refusal.Code.ILLEGAL_STATE, "disk is full");
        assertThat(engineRow()).containsEntry("DISKFULL", "NO");
    }

    private Caller startBackupAndDrain() throws IOException {
        Caller admin = Caller.of(machine);
        fetch(admin, 0);
        drain(machine, KEPT);
        machine.pass(2000);
        assertThat(segments()).isGreaterThan(15);
        return admin;
    }

    @Test
    void needsTheTokenAndTheOrder() {
        caller.isRefused(new Request.Backup(Caller.CALL, "guess", 0), Refusal.Code.NOT_AUTHORISED, "");
        caller.isRefused(part(3), Refusal.Code.INVALID_REQUEST, "in order");
    }

    @Test
    void aDamagedBodyFailsTheBackupButNotTheEngine() throws IOException {
        machine.disk.flipBit(machine.state().messages().ceiling(0).position() + 500, 1);

        caller.isRefused(part(0), Refusal.Code.ILLEGAL_STATE, "detent verify");

        assertThat(machine.failure()).isNull();
    }

    @Test
    void aFullTargetIsLeftEmpty() throws IOException {
        backup.limitCapacity(700_000);
        assertThatThrownBy(() -> backUp(backup)).hasMessageContaining("no room");
        assertThat(backup.list()).isEmpty();

        backup.limitCapacity(Long.MAX_VALUE);
        backUp(backup);
        SimulatedDisk small = newDisk();
        small.limitCapacity(700_000);
        try (StoppedStore source = open(backup)) {
            assertThatThrownBy(() -> source.restoreInto(small, SEGMENT_BYTES)).hasMessageContaining("no room");
        }
        assertThat(small.list()).isEmpty();
    }

    @Test
    void aBackupCannotBeStartedOrOverwritten() throws IOException {
        Machine other = newMachine();
        backUp(other.disk);

        assertThatThrownBy(other::start).hasMessageContaining("detent restore");
        assertThatThrownBy(() -> backUp(other.disk)).hasMessageContaining("not empty");
        assertThat(other.disk.list()).containsExactly("detent.backup");
    }

    @Test
    void aBackupThatCrashesIsWholeOrRefused() throws IOException {
        for (int operations = 0; ; operations++) {
            SimulatedDisk target = new SimulatedDisk(new Random(operations));
            target.crashAfter(operations);
            try {
                backUp(target);
                assertThat(operations).isGreaterThan(20);
                return;
            } catch (IOException crashed) {
                target.crash();
            }
            try (StoppedStore left = open(target)) {
                assertThat(left.verify().isWhole()).isTrue();
                assertThat(left.contents().messages()).isEqualTo(600);
            } catch (IOException refused) {
                assertThat(refused).hasMessageFindingMatch("has not finished|neither a store nor a backup");
            }
        }
    }

    @Test
    void aRestoreThatCrashesIsHeldAndWholeOrDoesNotStart() throws IOException {
        drain(machine, KEPT);
        churn(60, 1);
        backUp(backup);
        for (int operations = 0; ; operations++) {
            Machine target = new Machine(operations, SEGMENT_BYTES, HEAP_BYTES, Map.of());
            target.disk.crashAfter(operations);
            try (StoppedStore source = open(backup)) {
                source.restoreInto(target.disk, SEGMENT_BYTES);
                assertThat(operations).isGreaterThan(50);
                return;
            } catch (IOException crashed) {
                target.cutPower();
            }
            try {
                if (!target.disk.list().isEmpty()) {
                    startAndRelease(target);
                    assertThat(drain(target, KEPT)).hasSize(60);
                }
            } catch (IOException refused) {
                assertThat(refused).hasMessageContaining("has not finished");
            }
        }
    }
}
