package dev.detent.fuzz;

import dev.detent.runtime.Sandbox;
import dev.detent.store.file.Seals;
import java.io.IOException;

/**
 * Damage under right checksums, as a faulty writer would leave it. That can make any valid store, so what is in it is not
 * judged, and an engine may stop on it. It must not hang or run out of memory, and a salvage must say why if it fails.
 */
final class RecordTarget extends StoreTarget {
    RecordTarget() throws IOException {}

    @Override
    void finish(Folder changed) {
        changed.files().forEach(Seals::renew);
    }

    @Override
    void judge(Sandbox engine, int fewestMessages) {
        if (engine.failure() == null) {
            History.readKept(engine);
        }
        if (engine.failure() instanceof Error) {
            engine.requireRunning();
        }
    }

    @Override
    void judgeSalvaged(Sandbox engine, int fewestMessages) {
        if (starts(engine)) {
            judge(engine, 0);
        }
    }

    /** An engine turns any exception of its recovery into a refusal to start. */
    @Override
    boolean starts(Sandbox engine) {
        try {
            return super.starts(engine);
        } catch (RuntimeException misfit) {
            return false;
        }
    }
}
