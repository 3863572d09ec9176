package dev.detent.runtime.admin;

import dev.detent.admin.jmx.Authenticator;
import dev.detent.core.audit.Actor;
import dev.detent.core.audit.Via;
import dev.detent.core.rights.Principal;
import dev.detent.runtime.Credentials;
import dev.detent.runtime.Engine;
import dev.detent.runtime.LocalClient;
import dev.detent.wire.Login;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.admin.ObjectType;
import dev.detent.wire.admin.Right;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Logs in the caller of a JMX operation. */
public record JmxAuthenticator(Engine engine, long patienceMillis) implements Authenticator {
    @Override
    public Administrator admit(Login login) throws IOException {
        Principal principal = logIn(login);
        LocalClient localClient = engine.localClient(new Actor(principal, "", Via.JMX));
        // An open engine lets anyone in, but only to send and receive.
        if (principal.proof() == Principal.Proof.NONE) {
            localClient.require(Right.ADMIN, ObjectType.QMGR, "");
        }
        return localClient;
    }

    private Principal logIn(Login login) throws IOException {
        Future<Principal> verdict = engine.logIn(new Credentials(login, "", "", Via.JMX));
        try {
            return verdict.get(patienceMillis, TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Refusal refusal) {
                throw refusal;
            }
            throw new IOException(Objects.requireNonNullElse(e.getCause(), e).getMessage(), e);
        } catch (TimeoutException e) {
            throw new IOException("The engine did not check the login within " + patienceMillis + " ms", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for the engine");
        } finally {
            verdict.cancel(false);
        }
    }
}
