package dev.detent.runtime;

import dev.detent.core.audit.Actor;
import dev.detent.core.rights.Principal;
import dev.detent.runtime.login.Verdict;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Administrator;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** How other threads reach an owner's loop. */
public final class Gateway {
    private final Owner owner;
    private final CompletableFuture<?> ended;

    private final long patienceMillis;

    Gateway(Owner owner) {
        this(owner, owner.stopped().exceptionally(alreadyLogged -> null), Long.MAX_VALUE);
    }

    private Gateway(Owner owner, CompletableFuture<?> ended, long patienceMillis) {
        this.owner = owner;
        this.ended = ended;
        this.patienceMillis = patienceMillis;
    }

    /** The same, for callers that must not wait for as long as a store hangs. */
    Gateway within(long millis) {
        return new Gateway(owner, ended, millis);
    }

    /** Completes when the owner has stopped, for whatever reason. */
    public CompletableFuture<?> ended() {
        return ended;
    }

    /** Runs an event on the loop, unless the owner has stopped. */
    public void tell(Consumer<Owner> event) {
        owner.handleSoon(() -> event.accept(owner));
    }

    /** Runs an event on the loop, and waits until it gives its answer. */
    public <T> T ask(BiConsumer<Owner, Consumer<T>> event) throws IOException {
        CompletableFuture<T> answer = new CompletableFuture<>();
        tell(owner -> event.accept(owner, answer::complete));
        try {
            CompletableFuture.anyOf(answer, ended).get(patienceMillis, TimeUnit.MILLISECONDS);
        } catch (TimeoutException | ExecutionException e) {
            throw new IOException("The engine did not answer within " + patienceMillis + " ms, and may yet act", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for the engine");
        }
        if (!answer.isDone()) {
            throw new IOException("The engine has stopped");
        }
        return answer.join();
    }

    public Administrator as(Actor actor) {
        return commands -> ask((owner, answer) -> owner.broker()
                .administration()
                .run(actor, commands, results -> owner.fence().sync(() -> answer.accept(results))));
    }

    CompletableFuture<Principal> logIn(Credentials credentials) {
        CompletableFuture<Principal> result = new CompletableFuture<>();
        tell(owner -> {
            Runnable withdraw = owner.logins().check(credentials, verdict -> {
                if (verdict instanceof Verdict.Admitted admitted) {
                    result.complete(admitted.principal());
                } else {
                    result.completeExceptionally(((Verdict.Denied) verdict).refusal());
                }
            });
            CompletableFuture<?> unused = result.whenComplete((principal, failure) -> {
                if (result.isCancelled()) {
                    owner.handleSoon(withdraw);
                }
            });
        });
        CompletableFuture<?> unused = CompletableFuture.anyOf(result, ended)
                .thenRun(() ->
                        result.completeExceptionally(new Refusal(Refusal.Code.STOPPING, "The engine has stopped")));
        return result;
    }
}
