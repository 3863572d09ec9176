package dev.detent.fuzz;

import dev.detent.core.journal.DamagedBodyException;
import dev.detent.runtime.Sandbox;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** Damage as a disk or an operator does it, which checksums must find. */
final class DamageTarget extends StoreTarget {
    DamageTarget() throws IOException {}

    @Override
    void finish(Folder changed) {}

    @Override
    void judge(Sandbox engine, int fewestMessages) {
        List<ByteBuffer> found = History.readKept(engine);
        if (found == null) {
            if (!(engine.failure() instanceof DamagedBodyException)) {
                engine.requireRunning();
            }
            return;
        }
        require(
                found.size() >= fewestMessages && found.equals(history.kept.subList(0, found.size())),
                "Recovery yields a prefix of what was written, with all that was known to be synced",
                found.size());
    }

    @Override
    void judgeSalvaged(Sandbox engine, int fewestMessages) throws IOException {
        List<ByteBuffer> found = History.readKept(engine.start());
        engine.requireRunning();
        require(found.size() >= fewestMessages, "A salvage reports any loss", found.size());
        require(history.kept.containsAll(found), "A salvage alters no message", found);
    }

    @Override
    void judgeFailedSalvage(IOException failure) {
        if (failure.getCause() instanceof RuntimeException) {
            throw new AssertionError("Mere damage has confused a salvage", failure);
        }
    }
}
