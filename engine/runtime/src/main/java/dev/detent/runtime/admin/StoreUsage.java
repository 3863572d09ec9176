package dev.detent.runtime.admin;

import dev.detent.core.Broker;
import dev.detent.core.state.State;
import dev.detent.runtime.storage.Checkpointer;
import dev.detent.runtime.storage.SyncWatch;
import dev.detent.store.Log;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What an engine uses of its store and its memory. */
public record StoreUsage(Log log, Broker broker, SyncWatch syncs, Checkpointer checkpointer) {
    public AdminResult answer(AdminCommand command) {
        if (command.verb() != AdminCommand.Verb.DISPLAY) {
            throw new Refusal(Refusal.Code.INVALID_REQUEST, command.verb() + " does not apply to " + command.subject());
        }
        State state = broker.ledger().state();
        long[] segments = log.segments();
        Map<String, String> row = new LinkedHashMap<>();
        row.put("STOREBYTES", Long.toString((long) segments.length * log.segmentBytes()));
        row.put(
                "LIVEBYTES",
                Long.toString(
                        Arrays.stream(segments).map(state.messages()::liveBytes).sum()));
        row.put("SYNCS", Long.toString(syncs.count()));
        row.put("SYNCTIME", Long.toString(syncs.nanos() / 1000));
        row.put("CHECKPOINTS", Long.toString(checkpointer.storedCount()));
        row.put("FAILEDCHECKPOINTS", Long.toString(checkpointer.failedCount()));
        row.put(
                "MEMORYBYTES",
                Long.toString(broker.ledger().memory().footprint().bytes()));
        row.put("MEMORYLIMIT", Long.toString(broker.ledger().memory().limit()));
        return AdminResult.of(List.of(row));
    }
}
