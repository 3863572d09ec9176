package dev.detent.runtime;

import dev.detent.core.Principal;
import dev.detent.core.Users;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Login;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** How other threads reach an owner's loop. */
final class Gateway implements Administrator {
    private final Loop loop;
    private final Owner owner;
    private final CompletableFuture<?> ended;

    Gateway(Loop loop, Owner owner) {
        this.loop = loop;
        this.owner = owner;
        this.ended = owner.stopped().exceptionally(alreadyLogged -> null);
    }

    /** Completes when the owner has stopped, for whatever reason. */
    CompletableFuture<?> ended() {
        return ended;
    }

    /** Runs an event on the loop, unless the owner has stopped. */
    void tell(Consumer<Owner> event) {
        loop.execute(() -> owner.handle(() -> event.accept(owner)));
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

    @Override
    public List<AdminResult> exchange(List<AdminCommand> commands) throws IOException {
        return ask((owner, answer) -> owner.broker()
                .administration()
                .run(commands, results -> owner.committer().sync(() -> answer.accept(results))));
    }

    CompletableFuture<Principal> logIn(Credentials credentials) {
        CompletableFuture<Principal> verdict = new CompletableFuture<>();
        tell(owner -> {
            try {
                owner.logins().check(credentials.login(), proven -> {
                    if (proven == null) {
                        verdict.completeExceptionally(
                                new Refusal(Refusal.Code.NOT_AUTHORISED, "The user name or password is wrong"));
                    } else {
                        verdict.complete(proven);
                    }
                });
            } catch (Refusal tooManyChecks) {
                verdict.completeExceptionally(tooManyChecks);
            }
        });
        return verdict;
    }

    boolean isAdministrator(Login login) throws IOException {
        return ask((owner, answer) -> {
            try {
                Users users = owner.broker().users();
                owner.logins().check(login, proven -> answer.accept(proven != null && users.isAdministrator(proven)));
            } catch (Refusal tooManyChecks) {
                answer.accept(false);
            }
        });
    }
}
