package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.admin.Progress;
import dev.detent.core.audit.Via;
import dev.detent.core.rights.Principal;
import dev.detent.runtime.backup.StoppedStore;
import dev.detent.store.Disk;
import dev.detent.store.SimulatedDisk;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Mark;
import dev.detent.wire.Parcel;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A simulated engine with a history, and the means to see what a copy of it holds. */
abstract class BackupFixture extends MachineFixture {
    static final Address KEPT = Address.queue("kept");
    static final Instant NOW = Instant.ofEpochSecond(1_800_000_000);
    static final AdminCommand RELEASE = new AdminCommand(Verb.RESUME, Subject.ENGINE, "", Map.of());

    final List<String> findings = new ArrayList<>();

    static SimulatedDisk newDisk() {
        return new SimulatedDisk(new Random(2));
    }

    static Machine newMachine() {
        return new Machine(3, SEGMENT_BYTES, HEAP_BYTES, Map.of());
    }

    StoppedStore open(Disk disk) throws IOException {
        return new StoppedStore(disk, findings::add, Progress.hidden());
    }

    /** Passes letters through the usual queue, and leaves one in each so many on {@link #KEPT}. */
    void churn(int letters, int keepEvery) {
        for (int i = 1; i <= letters; i++) {
            caller.succeeds(send(i % keepEvery == 0 ? KEPT : QUEUE, 2000));
            if (i % 20 == 0 || i == letters) {
                drain(machine, QUEUE);
                machine.pass(300);
            }
        }
    }

    /** Consumes all of a queue. */
    static List<Parcel> drain(Machine host, Address queue) {
        Caller consumer = Caller.of(host);
        consumer.consume(queue);
        List<Parcel> parcels = consumer.take(Response.Deliver.class).stream()
                .map(Response.Deliver::parcel)
                .toList();
        consumer.tell(new Request.Acknowledge(new Mark(0, parcels.size())));
        consumer.succeeds(new Request.Goodbye(Caller.CALL));
        return parcels;
    }

    static List<Integer> numbers(List<Parcel> parcels) {
        return parcels.stream().map(parcel -> Letter.numberOf(parcel.message())).toList();
    }

    /** Starts a machine whose store must be held, and releases it. */
    static void startAndRelease(Machine restored) throws IOException {
        restored.start();
        List<AdminResult> results = new ArrayList<>();
        restored.owner()
                .handle(() -> restored.owner()
                        .broker()
                        .administration()
                        .run(
                                new dev.detent.core.audit.Actor(Principal.TOKEN_HOLDER, "", Via.CLIENT),
                                List.of(AdminCommand.display(Subject.ENGINE, ""), RELEASE),
                                results::addAll));
        restored.settle();
        assertThat(results.get(0).rowsOrThrow().get(0)).containsEntry("HELD", "YES");
        assertThat(results.get(1).refusal()).isNull();
    }

    Machine restore(Disk backup) throws IOException {
        Machine restored = newMachine();
        try (StoppedStore source = open(backup)) {
            source.restoreInto(restored.disk, SEGMENT_BYTES);
        }
        restored.cutPower();
        startAndRelease(restored);
        return restored;
    }
}
