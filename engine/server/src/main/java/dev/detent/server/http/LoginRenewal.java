package dev.detent.server.http;

import dev.detent.core.rights.Principal;
import dev.detent.wire.Login;
import dev.detent.wire.Refusal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.LongSupplier;

/** Repeats the login of a directory's user during a session, since a directory tells nobody of a change. */
final class LoginRenewal {
    private static final Duration DUE = Duration.ofMinutes(1);

    /** Until then no request waits for the directory, which may be slow or away. */
    private static final Duration OVERDUE = Duration.ofMinutes(5);

    private final SealedLogin login;
    private final LongSupplier nanoTime;
    private Principal principal;
    private long confirmedAt;
    private CompletableFuture<Principal> check;

    /** A password that has gone stale is not tried again, or the directory might lock the account. */
    private boolean refused;

    LoginRenewal(Principal principal, SealedLogin login, LongSupplier nanoTime) {
        this.principal = principal;
        this.login = login;
        this.nanoTime = nanoTime;
        confirmedAt = nanoTime.getAsLong();
        check = CompletableFuture.completedFuture(principal);
    }

    /** The user with the latest groups. It fails as the login did. */
    synchronized CompletableFuture<Principal> current(
            String secret, Function<Login, CompletableFuture<Principal>> checker) {
        long age = nanoTime.getAsLong() - confirmedAt;
        if (age >= DUE.toNanos() && check.isDone() && !refused) {
            check = checker.apply(login.open(secret)).whenComplete(this::note);
        }
        return refused || age >= OVERDUE.toNanos() ? check.copy() : CompletableFuture.completedFuture(principal);
    }

    private synchronized void note(Principal confirmed, Throwable failure) {
        if (failure == null) {
            principal = confirmed;
            confirmedAt = nanoTime.getAsLong();
        } else {
            refused = failure instanceof Refusal refusal && refusal.code() == Refusal.Code.NOT_AUTHORISED;
        }
    }
}
