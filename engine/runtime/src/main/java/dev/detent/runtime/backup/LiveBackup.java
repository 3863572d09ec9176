package dev.detent.runtime.backup;

import dev.detent.core.journal.DamagedBodyException;
import dev.detent.runtime.Loop;
import dev.detent.runtime.Owner;
import dev.detent.runtime.storage.Reclaimer;
import dev.detent.store.Log;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands the state of one moment to an administrator's connection, a part for each request, while the engine goes on.
 * The segments that held its bodies are kept until it ends. It ends with its connection, or when that stops asking.
 */
public final class LiveBackup {
    public static final long IDLE_MILLIS = 120_000;

    private final Owner owner;
    private final Log log;
    private final Reclaimer reclaimer;
    private @Nullable Reader current;

    public LiveBackup(Owner owner, Log log, Reclaimer reclaimer) {
        this.owner = owner;
        this.log = log;
        this.reclaimer = reclaimer;
    }

    /** The pages that have changed since it began are kept twice. */
    public void giveUpIfMemoryIsShort() {
        if (current != null && owner.broker().ledger().memory().isOverdrawnBySnapshots()) {
            current.end(
                    "The engine gave up the backup, because it has no memory for the changes since the backup began");
        }
    }

    public Reader newReader(Consumer<Response> answers) {
        return new Reader(answers);
    }

    /** One connection's side. */
    public final class Reader {
        private final Consumer<Response> answers;
        private @Nullable Parts parts;
        private long nextPart;
        private boolean busy;
        private String ending = "No backup has been started";
        private Loop.Timer idle = Loop.Timer.NONE;

        private Reader(Consumer<Response> answers) {
            this.answers = answers;
        }

        public void serve(Request.Backup request) {
            if (busy || (request.part() != 0 && request.part() != nextPart)) {
                throw new Refusal(Refusal.Code.INVALID_REQUEST, "A backup's parts are asked for one by one, in order");
            }
            if (request.part() == 0) {
                start();
                owner.fence().sync(() -> read(request.call()));
            } else {
                read(request.call());
            }
        }

        private void start() {
            if (current != null) {
                throw new Refusal(Refusal.Code.IN_USE, "Another backup of this engine is under way");
            }
            current = this;
            owner.broker().ledger().memory().footprint().snapshotTaken();
            parts = new Parts(owner.broker().ledger().state());
            nextPart = 0;
            busy = true;
            reclaimer.keepLiveSegments(
                    () -> end("The engine gave up the backup, because its disk is full and consumers need the space"));
        }

        private void read(long call) {
            idle.cancel();
            if (parts == null) {
                answer(new Response.Failed(call, Refusal.Code.ILLEGAL_STATE, ending));
                return;
            }
            Parts.Part part = parts.next();
            if (part == null) {
                end("The backup is complete");
                answer(new Response.Piece(call, new byte[0]));
            } else {
                busy = true;
                nextPart++;
                log.read(part.extents(), stored -> owner.handle(() -> deliver(call, part, stored)));
            }
        }

        private void deliver(long call, Parts.Part part, List<byte[]> stored) {
            try {
                answer(new Response.Piece(call, part.encode(stored)));
            } catch (DamagedBodyException e) {
                log.damaged(e.position());
                end(String.valueOf(e.getMessage()));
                answer(new Response.Failed(call, Refusal.Code.ILLEGAL_STATE, ending));
            }
            if (parts != null) {
                idle = owner.handleAfter(
                        IDLE_MILLIS,
                        () -> end("The engine gave up the backup, because no part was asked for in "
                                + IDLE_MILLIS / 1000 + " seconds"));
            }
        }

        private void answer(Response response) {
            busy = false;
            answers.accept(response);
        }

        /** Lets go of all that was kept for this connection's backup, if it has one. */
        public void end(String reason) {
            if (parts != null) {
                parts = null;
                current = null;
                owner.broker().ledger().memory().footprint().snapshotEnded();
                ending = reason;
                idle.cancel();
                reclaimer.keepNothing();
            }
        }
    }
}
