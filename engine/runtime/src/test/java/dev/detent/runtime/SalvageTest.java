package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.admin.Progress;
import dev.detent.core.index.Backlog;
import dev.detent.core.index.Entry;
import dev.detent.core.journal.Change;
import dev.detent.core.state.MessageQueue;
import dev.detent.runtime.backup.StoppedStore;
import dev.detent.runtime.backup.Verdict;
import dev.detent.store.Disk;
import dev.detent.store.Log;
import dev.detent.store.Rig;
import dev.detent.store.SimulatedDisk;
import dev.detent.wire.Address;
import dev.detent.wire.BranchId;
import dev.detent.wire.Encoder;
import dev.detent.wire.XaStep;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SalvageTest extends BackupFixture {
    private static final Pattern LOST = Pattern.compile("Lost: messages? (\\d+)(?: to (\\d+))? of the queue kept .*");

    private final Machine salvaged = newMachine();
    private Verdict verdict;

    private static List<Integer> every(int step, int letters) {
        return IntStream.range(0, letters)
                .filter(i -> (i + 1) % step == 0)
                .boxed()
                .toList();
    }

    private void salvage(SimulatedDisk disk) throws IOException {
        long written = disk.writtenBytes();
        List<String> files = disk.list();
        try (StoppedStore store = open(disk)) {
            verdict = store.salvageInto(salvaged.disk, SEGMENT_BYTES);
        }
        assertThat(disk.writtenBytes()).isEqualTo(written);
        assertThat(disk.list()).isEqualTo(files);
        assertThat(disk.openFiles()).isZero();
        try (StoppedStore result = new StoppedStore(salvaged.disk, finding -> {}, Progress.hidden())) {
            assertThat(result.verify().isWhole()).isTrue();
        }
        startAndRelease(salvaged);
    }

    private List<Integer> salvageKept() throws IOException {
        salvage(machine.disk);
        return numbers(drain(salvaged, KEPT));
    }

    private long positionOfKept(int index) {
        Backlog backlog = machine.state().catalog().queueAt(KEPT).backlog();
        Entry entry = backlog.ceiling(0);
        for (int i = 0; i < index; i++) {
            entry = backlog.ceiling(entry.key() + 1);
        }
        return machine.state().messages().get(entry.message()).position();
    }

    private static List<Integer> without(List<Integer> letters, int index) {
        List<Integer> rest = new ArrayList<>(letters);
        rest.remove(index);
        return rest;
    }

    @Test
    void aDamagedBodyCostsThatMessageAloneThoughItSharesABatch() throws IOException {
        start();
        for (int i = 0; i < 5; i++) {
            caller.wire.write(new Request.Send(Frame.NO_CALL, false, Caller.TRANSACTED, letter(KEPT, 0, 1000)));
        }
        caller.succeeds(new Request.Commit(Caller.CALL, Caller.TRANSACTED, List.of()));
        machine.disk.flipBit(positionOfKept(1) + 500, 3);
        machine.disk.flipBit(positionOfKept(3) + 600, 0);
        machine.stop();

        assertThat(salvageKept()).containsExactly(0, 2, 4);
        assertThat(verdict).isEqualTo(new Verdict(1, 2, false));
        assertThat(findings.get(0)).startsWith("Damage: simulated/segment-0000000001 at offset");
        assertThat(findings.get(1)).startsWith("Lost: message 2 of the queue kept (ID:");
    }

    @Test
    void aDamagedRecordInTheMiddleCostsItsBatch() throws IOException {
        start();
        churn(10, 1);
        machine.disk.flipBit(positionOfKept(4) - 12, 0);
        machine.stop();
        assertThatThrownBy(machine::start).hasMessageContaining("detent verify");

        assertThat(salvageKept()).isEqualTo(without(every(1, 10), 4));
        assertThat(verdict.recordsLost()).isTrue();
        assertThat(findings).anyMatch(line -> line.contains("The messages sent in them (at most 1) are lost"));
    }

    @Test
    void aLostCommitSetsItsMessagesAside() throws IOException {
        start();
        churn(1, 1);
        caller.succeeds(new Request.Send(Caller.CALL, true, Caller.TRANSACTED, letter(KEPT, 0, 10)));
        machine.pass(100);
        caller.succeeds(new Request.Commit(Caller.CALL, Caller.TRANSACTED, List.of()));
        machine.disk.flipBit(machine.owner().durablePosition() - 1, 0);
        churn(1, 1);
        machine.stop();

        assertThat(salvageKept()).containsExactly(0, 2);
        assertThat(numbers(drain(salvaged, Address.queue("SALVAGED")))).containsExactly(1);
    }

    @Test
    void aMissingSegmentCostsTheMessagesThatAreNamed() throws IOException {
        start();
        churn(300, 1);
        machine.stop();
        machine.disk.delete("segment-0000000003");

        List<Integer> left = salvageKept();

        assertThat(findings).hasSize(2).contains("Damage: simulated/segment-0000000003 is missing.");
        assertThat(left).hasSizeBetween(260, 280).isEqualTo(withoutNamed(every(1, 300)));
    }

    @Test
    void nothingIsLostWithBothManifestsAndTheCheckpointWhileAllSegmentsRemain() throws IOException {
        start();
        churn(300, 1);
        machine.stop();
        machine.disk.flipBit("manifest-a", 30, 0);
        machine.disk.delete("manifest-b");
        machine.disk.flipBit("checkpoint", 3000, 0);
        machine.disk.flipBit("segment-0000000002", 40, 0);

        assertThat(salvageKept()).isEqualTo(every(1, 300));
        assertThat(verdict).isEqualTo(new Verdict(4, 0, false));
    }

    @Test
    void aLargeCheckpointIsReadOnPastItsDamage() throws IOException {
        start(1 << 20, HEAP_BYTES, Map.of());
        for (int i = 0; i < 40_000; i++) {
            caller.wire.write(new Request.Send(Frame.NO_CALL, false, Caller.PLAIN, letter(KEPT, 0, 400)));
            if (i % 500 == 499) {
                caller.tell(new Request.Ping());
                caller.take(Response.class);
            }
        }
        machine.stop();
        assertThat(sizeOf(machine.disk, "checkpoint")).isGreaterThan(600_000);
        machine.disk.flipBit("checkpoint", 41, 7);

        assertThat(salvageKept()).isEqualTo(every(1, 40_000));
        assertThat(findings).singleElement().asString().contains("checkpoint at offset 40: the blocks up to offset 26");
    }

    @Test
    void aLargeMessageGoesWholeWithOneOfItsPieces() throws IOException {
        start();
        caller.tell(new Request.Piece(Caller.PLAIN, true, new byte[3000]));
        churn(3, 1);
        machine.disk.flipBit(machine.state().messages().ceiling(0).position() + 9, 0);
        machine.stop();

        assertThat(salvageKept()).containsExactly(1, 2);
        assertThat(salvaged.state().messages().size()).isZero();
        assertThat(findings).anyMatch(line -> line.startsWith("Lost: message 1 of the queue kept (ID:"));
    }

    @Test
    void aPreparedBranchStaysWithWhatIsLeftOfIt() throws IOException {
        start();
        BranchId branch = new BranchId(1, "0a", "01");
        caller.tell(new Request.Xa(Caller.CALL, XaStep.START, branch, Caller.PLAIN, 0, List.of()));
        caller.tell(pipeline(Caller.PLAIN, 500));
        caller.tell(pipeline(Caller.PLAIN, 500));
        caller.tell(new Request.Xa(Caller.CALL, XaStep.END, branch, Caller.PLAIN, 0, List.of()));
        caller.tell(new Request.Xa(Caller.CALL, XaStep.PREPARE, branch, Caller.PLAIN, 0, List.of()));
        machine.disk.flipBit(machine.state().messages().ceiling(0).position() + 300, 0);
        machine.stop();

        salvage(machine.disk);
        Caller.of(salvaged).tell(new Request.Xa(Caller.CALL, XaStep.COMMIT, branch, 0, 0, List.of()));

        assertThat(numbers(drain(salvaged, QUEUE))).containsExactly(1);
        assertThat(findings)
                .anyMatch(line -> line.startsWith("Lost: a message sent in the prepared XA branch 1:0a:01"));
    }

    @Test
    void aTornTailIsNoDamage() throws IOException {
        start();
        churn(3, 1);
        caller.succeeds(send(KEPT, 100));
        machine.disk.flipBit(positionOfKept(3), 0);
        machine.kill();

        assertThat(salvageKept()).containsExactly(0, 1, 2);
        assertThat(verdict.isWhole()).isTrue();
        assertThat(findings).singleElement().asString().startsWith("Note:").contains("a start cuts it off");
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 60));
    }

    /** Whatever is hit, the result starts and holds only true messages, and the report does not hide a loss. */
    @ParameterizedTest
    @MethodSource("seeds")
    void randomDamage(int seed) throws IOException {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        int letters = 50 + random.nextInt(400);
        int step = 1 + random.nextInt(12);
        start();
        churn(letters, step);
        machine.stop();
        SimulatedDisk disk = machine.disk;
        if (seed % 4 == 0) {
            disk = newDisk();
            try (StoppedStore store = open(machine.disk)) {
                store.backUpInto(disk, NOW);
            }
        }
        for (int hits = 1 + random.nextInt(3); hits > 0; hits--) {
            damage(disk, random);
        }

        salvage(disk);

        List<Integer> kept = numbers(drain(salvaged, KEPT));
        String story = String.join("\n", findings);
        if (verdict.recordsLost()) {
            assertThat(every(step, letters)).as(story).containsAll(kept);
            assertThat(kept).isSorted().doesNotHaveDuplicates();
        } else {
            assertThat(kept).as(story).isEqualTo(withoutNamed(every(step, letters)));
            assertThat(drain(salvaged, QUEUE)).as(story).isEmpty();
        }
        assertThat(salvaged.failure()).isNull();
        if (verdict.isWhole() && disk == machine.disk) {
            startAgain();
            assertThat(numbers(drain(machine, KEPT))).isEqualTo(kept);
        }
    }

    @Test
    void messagesThatCompactionMovedOutliveTheCheckpoint() throws IOException {
        start();
        churn(1000, 25);
        machine.stop();
        assertThat(machine.disk.list()).doesNotContain("segment-0000000001");
        machine.disk.flipBit("checkpoint", 100, 0);

        salvage(machine.disk);

        List<Integer> found = new ArrayList<>();
        for (MessageQueue queue : List.copyOf(salvaged.state().catalog().all())) {
            if (queue.backlog().size() > 0) {
                found.addAll(numbers(drain(salvaged, ((Change.QueueDefined) queue.definition()).address())));
            }
        }
        assertThat(found).containsAll(every(25, 1000));
        assertThat(findings).anyMatch(line -> line.endsWith("the first sent to the queue kept."));
    }

    @Test
    void aBatchThatHoldsNoRecordIsDamageAndTheRestIsSalvaged() throws IOException {
        stopWithLastBatch(new Encoder(1).int8(127));

        assertThat(salvageKept()).isEqualTo(every(1, 3));
        assertThat(findings).anyMatch(line -> line.contains("unknown record type 127"));
    }

    @Test
    void aLengthBeyondItsFileGetsNoArray() throws IOException {
        Encoder batch = new Encoder(64);
        new Change.Indexed(999, Log.startOf(1) + 96, Integer.MAX_VALUE - 4, 0, 0, 0, 0).write(batch);
        stopWithLastBatch(batch);

        assertThat(salvageKept()).isEqualTo(every(1, 3));
    }

    @Test
    void aMessageThatNamesAnUnknownPieceIsLostAndNotHalved() throws IOException {
        Encoder batch = new Encoder(64);
        new Change.Chained(2, LongList.of(999)).write(batch);
        stopWithLastBatch(batch);

        assertThat(salvageKept()).containsExactly(0, 2);
        assertThat(verdict.lostMessages()).isOne();
    }

    private void stopWithLastBatch(Encoder batch) throws IOException {
        start();
        churn(3, 1);
        machine.stop();
        Rig writer = Rig.on(machine.disk, 1, SEGMENT_BYTES).open();
        writer.store(batch.toBytes());
        writer.log.close();
    }

    private List<Integer> withoutNamed(List<Integer> letters) {
        List<Integer> rest = new ArrayList<>(letters);
        for (String line : findings) {
            Matcher lost = LOST.matcher(line);
            if (lost.matches()) {
                int last = Integer.parseInt(lost.group(lost.group(2) == null ? 1 : 2));
                rest.removeAll(letters.subList(Integer.parseInt(lost.group(1)) - 1, last));
            }
        }
        return rest;
    }

    private static void damage(SimulatedDisk disk, Random random) throws IOException {
        List<String> files =
                disk.list().stream().filter(name -> !name.startsWith("spare")).toList();
        String name = files.get(random.nextInt(files.size()));
        long size = sizeOf(disk, name);
        if (size == 0) {
            return;
        }
        long offset = random.nextLong(random.nextInt(4) == 0 ? Math.min(size, 150) : size);
        try (Disk.Handle file = disk.open(name)) {
            switch (random.nextInt(6)) {
                case 0 -> file.truncate(offset);
                case 1 -> file.write(offset, ByteBuffer.allocate((int) Math.min(4096, size - offset)));
                default -> disk.flipBit(name, offset, random.nextInt(8));
            }
        }
    }

    private static long sizeOf(Disk disk, String name) throws IOException {
        try (Disk.Handle file = disk.open(name)) {
            return file.size();
        }
    }
}
