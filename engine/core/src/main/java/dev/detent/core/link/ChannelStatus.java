package dev.detent.core.link;

import dev.detent.core.state.Ledger;
import dev.detent.wire.link.LinkTerms;
import java.util.Map;

/** How one end of a link is doing, and what it has done since the engine started. */
final class ChannelStatus {
    /** Under MQ's names. */
    enum Status {
        /** A receiver to which nobody is connected. */
        INACTIVE,
        /** A sender that is looking for its receiver. */
        BINDING,
        RUNNING,
        /** Connected, while its next message must wait. */
        PAUSED,
        RETRYING,
        /** It waits for the confirmation of what it has sent. */
        STOPPING,
        STOPPED
    }

    private final Ledger ledger;
    private Status status;
    private long since;
    private String problem = "";
    private boolean outOfStep;

    /** Whether an administrator has allowed the next connection to override a disagreement. */
    boolean reset;

    String address = "";
    int batchSize;
    int heartbeatSeconds;
    long messages;
    long bytes;
    long batches;
    long deadLettered;

    ChannelStatus(Ledger ledger, Status status) {
        this.ledger = ledger;
        this.status = status;
        this.since = ledger.now();
    }

    /** The problem stays until the link runs again. */
    void become(Status next) {
        if (next != status) {
            status = next;
            since = ledger.now();
        }
        if (next == Status.RUNNING) {
            problem = "";
            outOfStep = false;
        }
    }

    void become(Status next, String cause, boolean disagrees) {
        become(next);
        problem = cause;
        outOfStep |= disagrees;
    }

    boolean isOutOfStep() {
        return outOfStep;
    }

    Status current() {
        return status;
    }

    /** The row of an admin command, but for what only one kind of end has. */
    void describe(Map<String, String> row) {
        row.put("STATUS", status.name());
        row.put("STATUSAGE", Long.toString((ledger.now() - since) / 1000));
        row.put("CONNAME", address);
        row.put("MSGS", Long.toString(messages));
        row.put("BYTES", Long.toString(bytes));
        row.put("BATCHES", Long.toString(batches));
        row.put("BATCHSZ", Integer.toString(batchSize));
        row.put("HBINT", Integer.toString(heartbeatSeconds));
        row.put("OUTOFSTEP", outOfStep ? "YES" : "NO");
        row.put("LASTERROR", problem);
    }

    void connected(String peerAddress, LinkTerms terms) {
        become(Status.RUNNING);
        reset = false;
        address = peerAddress;
        batchSize = terms.batchSize();
        heartbeatSeconds = terms.heartbeatSeconds();
    }
}
