package dev.detent.runtime;

import static dev.detent.wire.Refusal.Code.STOPPING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreFailureTest extends MachineFixture {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFailedSyncStopsTheEngineWithNothingConfirmedOrDelivered(boolean quickDisk) throws IOException {
        start();
        machine.quickDisk = quickDisk;
        for (int i = 0; i < 100; i++) {
            caller.succeeds(send(QUEUE, 1));
        }
        assertThat(machine.census.counts().containsKey(Census.Event.INLINE_SYNC))
                .isEqualTo(quickDisk);
        Caller consumer = Caller.of(machine);
        consumer.consume(QUEUE);
        assertThat(consumer.take(Response.Deliver.class)).hasSize(100);

        machine.disk.failNextSync();
        caller.tell(send(QUEUE, 1));

        assertThat(machine.failure()).hasMessageContaining("sync");
        assertThat(caller.take(Response.Done.class)).isEmpty();
        assertThat(consumer.take(Response.Deliver.class)).isEmpty();
        caller.wasDropped(STOPPING, "failed");
        assertThat(machine.connect().isClosed()).isTrue();
        assertThat(machine.disk.openFiles()).isZero();
    }

    @Test
    void aDamagedBodyIsNeverDeliveredAndItsPlaceIsNamed() throws IOException {
        start(100_000, Map.of());
        caller.succeeds(send(QUEUE, 20_000)); // More than the whole cache.
        long position = machine.state().messages().ceiling(0).position();
        machine.disk.flipBit(position + 10_000, 3);

        caller.consume(QUEUE);

        assertThat(caller.take(Response.Deliver.class)).isEmpty();
        assertThat(machine.failure())
                .hasMessageContaining("offset " + (int) position + " is damaged. Run `detent verify`")
                .hasMessageContaining("It is on the queue orders.");
    }

    @Test
    void aSharedStoreHearsOfADamagedBodySoThatAWholeCopyCanServe() throws IOException {
        long position = damageABodyInAGroup();

        caller.consume(QUEUE);

        assertThat(caller.take(Response.Deliver.class)).isEmpty();
        caller.wasDropped(STOPPING, "no longer active");
        assertThat(machine.sharedLog().damagedAt()).isEqualTo(position);
    }

    @Test
    void alsoOfOneThatABackupFinds() throws IOException {
        long position = damageABodyInAGroup();

        caller.tell(new Request.Backup(Caller.CALL, machine.owner().terms().adminToken(), 0));

        assertThat(machine.sharedLog().damagedAt()).isEqualTo(position);
    }

    private long damageABodyInAGroup() throws IOException {
        start(100_000, Machine.GROUP);
        caller.succeeds(send(QUEUE, 20_000));
        long position = machine.state().messages().ceiling(0).position();
        machine.disk.flipBit(position + 10_000, 3);
        return position;
    }

    @Test
    void aCleanStopConfirmsWhatItStores() throws IOException {
        start();
        caller.administer(onQueue(Verb.DEFINE, Map.of()));
        machine.scheduler.stallWriter();
        caller.tell(send(QUEUE, 1));
        machine.stop();
        caller.one(Response.Done.class);
        caller.wasDropped(STOPPING, "stopping");

        cutPowerAndStartAgain();
        assertThat(queueRow()).containsEntry("CURDEPTH", "1");
    }
}
