package dev.detent.runtime;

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

/** How other threads reach an engine's loop. It can be handed out while the engine is still recovering. */
final class Gateway implements Administrator {
    private final Loop loop;
    private final CompletableFuture<Owner> recovered;
    private final CompletableFuture<?> ended;

    Gateway(Loop loop, CompletableFuture<Owner> recovered) {
        this.loop = loop;
        this.recovered = recovered;
        this.ended = recovered.thenCompose(Owner::stopped).exceptionally(alreadyLogged -> null);
    }

    /** Runs an event on the loop, unless the engine has stopped. */
    void tell(Consumer<Owner> event) {
        // The recovery is the loop's first task, so it is over by then.
        loop.execute(() -> {
            if (!recovered.isCompletedExceptionally()) {
                Owner owner = recovered.join();
                owner.handle(() -> event.accept(owner));
            }
        });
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
