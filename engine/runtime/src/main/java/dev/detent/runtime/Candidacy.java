package dev.detent.runtime;

import dev.detent.runtime.login.AdminToken;
import dev.detent.runtime.storage.Recovery;
import dev.detent.store.shared.SharedStore;
import dev.detent.wire.Daemons;
import dev.detent.wire.Logbook;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A member's life, on a thread of its own: it follows the log, owns it for a term, and starts again from nothing. */
final class Candidacy {
    private static final Logbook LOG = Logbook.of(Candidacy.class);

    /** A fault that ends each term at once must not keep the host busy. */
    private static final long SHORTEST_ROUND_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** Serves for one term. */
    interface Office {
        /** Returns when the term is over and its log is closed. */
        void hold(Recovery recovered) throws IOException;
    }

    private final SharedStore store;
    private final Owner.Host host;
    private final CountDownLatch withdrawn = new CountDownLatch(1);
    private volatile @Nullable Recovery following;

    Candidacy(SharedStore store, Owner.Host host) {
        this.store = store;
        this.host = host;
    }

    /** The result completes once the store is left: exceptionally if it could not be followed. */
    CompletableFuture<Void> start(Office office) {
        store.publishVoucher(AdminToken.voucherFor(host.token().pass()));
        CompletableFuture<Void> over = new CompletableFuture<>();
        Daemons.named("detent-standby").newThread(() -> run(office, over)).start();
        return over;
    }

    /** Seeks no further term. The caller ends one that is under way. */
    void withdraw() {
        withdrawn.countDown();
        if (following != null) {
            try {
                store.close();
            } catch (IOException e) {
                LOG.write("DET2008W", "Could not leave the store", e);
            }
        }
    }

    /** The store's identity, or empty if the log has not been followed so far. */
    String storeIdentity() {
        Recovery recovery = following;
        return recovery == null ? "" : recovery.storeIdentity();
    }

    private void run(Office office, CompletableFuture<Void> over) {
        try (store) {
            long due = System.nanoTime();
            while (!withdrawn.await(due - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                due = System.nanoTime() + SHORTEST_ROUND_NANOS;
                runForOneTerm(office);
            }
        } catch (IOException | InterruptedException | RuntimeException | Error e) {
            if (!isWithdrawn()) {
                LOG.write("DET2007E", "The engine has stopped, because it cannot follow its store", e);
                over.completeExceptionally(e);
            }
        }
        over.complete(null);
    }

    private void runForOneTerm(Office office) throws IOException {
        Recovery recovery = new Recovery(store.nextTerm(host.loop()), host.clocks());
        following = recovery;
        try {
            if (isWithdrawn()) {
                throw new IOException("The engine is stopping");
            }
            recovery.open();
        } catch (IOException | RuntimeException | Error e) {
            recovery.log().close();
            throw e;
        } finally {
            following = null;
        }
        office.hold(recovery);
    }

    private boolean isWithdrawn() {
        return withdrawn.getCount() == 0;
    }
}
