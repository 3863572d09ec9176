package dev.detent.bridge.xa;

import com.arjuna.ats.internal.arjuna.objectstore.slot.BackingSlots;
import com.arjuna.ats.internal.arjuna.objectstore.slot.SlotStoreEnvironmentBean;
import dev.detent.bridge.state.StateFile;
import org.jspecify.annotations.Nullable;

/** Narayana's log, kept in the state file. There a record cannot be torn, as a file of its own could by a kill. */
final class LogSlots implements BackingSlots {
    private final StateFile state;

    LogSlots(StateFile state) {
        this.state = state;
        state.update("CREATE TABLE IF NOT EXISTS log (slot INTEGER PRIMARY KEY, record BLOB)");
    }

    @Override
    public void init(SlotStoreEnvironmentBean settings) {}

    @Override
    public void write(int slot, byte[] record, boolean sync) {
        state.update("REPLACE INTO log VALUES (?, ?)", slot, record);
        state.sync();
    }

    @Override
    public byte @Nullable [] read(int slot) {
        return state.first("SELECT record FROM log WHERE slot = ?", row -> row.getBytes(1), slot);
    }

    /** Needs no sync: if the record comes back, recovery finds its branches gone. */
    @Override
    public void clear(int slot, boolean sync) {
        state.update("DELETE FROM log WHERE slot = ?", slot);
    }
}
