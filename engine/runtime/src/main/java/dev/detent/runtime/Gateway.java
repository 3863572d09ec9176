package dev.detent.runtime;

import dev.detent.core.audit.Actor;
import dev.detent.core.rights.Principal;
import dev.detent.runtime.login.Verdict;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Administrator;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** How other threads reach an owner's loop. */
final class Gateway {
    private final Owner owner;
    private final CompletableFuture<?> ended;

    Gateway(Owner owner) {
        this.owner = owner;
        this.ended = owner.stopped().exceptionally(alreadyLogged -> null);
    }

    /** Completes when the owner has stopped, for whatever reason. */
    CompletableFuture<?> ended() {
        return ended;
    }

    /** Runs an event on the loop, unless the owner has stopped. */
    void tell(Consumer<Owner> event) {
        owner.handleSoon(() -> event.accept(owner));
    }

    /** Runs an event on the loop, and waits until it gives its answer. */
    <T> T ask(BiConsumer<Owner, Consumer<T>> event) throws IOException {
        CompletableFuture<T> answer = new CompletableFuture<>();
        tell(owner -> event.accept(owner, answer::complete));
        CompletableFuture.anyOf(answer, ended).join();
        if (!answer.isDone()) {
            throw new IOException("The engine has stopped");
        }
        return answer.join();
    }

    Administrator as(Actor actor) {
        return commands -> ask((owner, answer) -> owner.broker()
                .administration()
                .run(actor, commands, results -> owner.committer().sync(() -> answer.accept(results))));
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
