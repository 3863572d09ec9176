package dev.detent.fuzz;

import dev.detent.runtime.Sandbox;
import dev.detent.runtime.backup.StoppedStore;
import dev.detent.runtime.backup.Verdict;
import dev.detent.wire.Decoder;
import java.io.IOException;
import java.util.List;

/** The first byte chooses a killed engine's store, a stopped one's or a backup. The rest are {@link Edits} to it. */
abstract class StoreTarget extends EngineTarget {
    final History history;

    StoreTarget() throws IOException {
        history = new History();
    }

    @Override
    List<byte[]> seeds() {
        // Each flips one bit twice.
        return List.of(seed(0), seed(1), seed(2));
    }

    /** The last touch to a changed folder. */
    abstract void finish(Folder changed);

    /** Judges an engine that has started on the changed folder, or on what was made of it. */
    abstract void judge(Sandbox engine, int fewestMessages);

    /** Judges what was salvaged, on which the engine has yet to start. */
    abstract void judgeSalvaged(Sandbox engine, int fewestMessages) throws IOException;

    void judgeFailedSalvage(IOException failure) {}

    boolean starts(Sandbox engine) {
        try {
            engine.start();
            return true;
        } catch (IOException e) {
            return explained(e);
        }
    }

    @Override
    boolean take(byte[] input) throws IOException {
        if (input.length == 0) {
            return false;
        }
        Folder original =
                List.of(history.killed, history.stopped, history.backup).get(Math.floorMod(input[0], 3));
        Folder changed = Edits.apply(new Decoder(input, 1, input.length - 1), original);
        finish(changed);
        if (changed.files().isEmpty()) {
            return false;
        }

        int fewest = original.equals(history.killed) ? history.keptBeforeLastSegment() : history.kept.size();
        salvage(changed, fewest);
        Sandbox engine = new Sandbox();
        try {
            if (original.equals(history.backup)) {
                try (StoppedStore backup = History.examine(changed)) {
                    backup.restoreInto(engine.disk(), Sandbox.SEGMENT_BYTES);
                }
            } else {
                changed.writeTo(engine.disk());
            }
        } catch (IOException e) {
            return explained(e);
        }
        if (!starts(engine)) {
            return false;
        }
        judge(engine, fewest);
        return true;
    }

    private void salvage(Folder changed, int fewest) throws IOException {
        Sandbox engine = new Sandbox();
        Verdict verdict;
        try (StoppedStore store = History.examine(changed)) {
            verdict = store.salvageInto(engine.disk(), Sandbox.SEGMENT_BYTES);
        } catch (IOException e) {
            explained(e);
            judgeFailedSalvage(e);
            return;
        }
        judgeSalvaged(engine, verdict.isComplete() ? fewest : 0);
    }

    private static byte[] seed(int folder) {
        return new byte[] {(byte) folder, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0};
    }
}
