package dev.detent.server.http;

import static dev.detent.server.http.Problem.notSignedIn;

import dev.detent.core.audit.Actor;
import dev.detent.core.audit.Via;
import dev.detent.core.rights.Principal;
import dev.detent.runtime.Credentials;
import dev.detent.runtime.Engine;
import dev.detent.wire.Login;
import dev.detent.wire.Refusal;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds out who calls. The engine checks all logins, while no worker waits, and only sessions are kept here. They are no
 * cookies, since a browser sends those to every port of a host, and with any site's requests.
 */
public final class Callers {
    public static final Duration CODE_LIFETIME = Duration.ofMinutes(5);

    /** Anyone may send a login, and it reaches the engine's loop and the audit log. */
    public static final int MAX_LOGIN_BYTES = 4096;

    private static final Duration SESSION_IDLE_LIMIT = Duration.ofMinutes(30);
    private static final Duration SESSION_LIFETIME = Duration.ofHours(12);
    private static final int MAX_SESSIONS = 1000;
    private static final int MAX_CODES = 100;
    private static final String ENDED = "The session has ended. Sign in again";

    /** A caller who has just signed in, and the secret of its session. */
    public record SignedIn(Call call, String session) {
        @Override
        public String toString() {
            return call.principal().name();
        }
    }

    private record Session(
            Principal principal,
            String passwordStamp,
            @Nullable LoginRenewal renewal) {
        @Override
        public String toString() {
            return principal.name(); // The stamp is a secret.
        }
    }

    private final Supplier<Engine> engine;
    private final LongSupplier nanoTime;
    private final Tickets<Session> sessions;
    private final Tickets<Principal> codes;

    public Callers(Supplier<Engine> engine, LongSupplier nanoTime) {
        this.engine = engine;
        this.nanoTime = nanoTime;
        sessions = new Tickets<>(MAX_SESSIONS, SESSION_IDLE_LIMIT, SESSION_LIFETIME, nanoTime);
        codes = new Tickets<>(MAX_CODES, CODE_LIFETIME, CODE_LIFETIME, nanoTime);
    }

    /** A session may not make one, or it could outlive its end. */
    public String issueCode(Call call) {
        if (!call.principal().hasAdminToken() || Authorization.sessionIn(call.request()) != null) {
            throw refuse(call, "make a sign-in link", "Only the admin token itself can make a sign-in link");
        }
        return codes.issue(secret -> call.principal());
    }

    public SignedIn signInByCode(Request request, String code) {
        Principal principal = codes.spend(code);
        if (principal == null) {
            engine.get().auditLog().refused(actor(request, Principal.ANONYMOUS), "sign in", "The link is not valid");
            throw notSignedIn("This link has been used, or is too old. `detent console` prints a new one");
        }
        return open(call(request, principal), secret -> new Session(principal, "", null));
    }

    public Step signInByPassword(Request request, Login login, Routes.Handler<SignedIn> next) throws IOException {
        // Taken first, so that a password that changes during the check leaves no session.
        String stamp = engine.get().passwordStampOf(login.user());
        return afterLogin(request, login, call -> {
            Principal principal = call.principal();
            if (!call.engine().mayAdminister()) {
                throw refuse(call, "sign in", principal.name() + " has no right to administer anything");
            }
            return next.answer(
                    open(call, secret -> new Session(principal, stamp, renewalOf(principal, login, secret))));
        });
    }

    /** Returns whether the request had a session. It needs neither the engine nor a directory. */
    public boolean signOut(Request request) {
        String secret = Authorization.sessionIn(request);
        return secret != null && sessions.spend(secret) != null;
    }

    /** For when the engine can check nothing else. */
    public boolean holdsToken(Request request) {
        String token = Authorization.tokenIn(request);
        return token != null && engine.get().isAdminToken(token);
    }

    /** Goes on only for a caller who proves who it is. */
    public Step identify(Request request, Routes.Handler<Call> next) throws IOException {
        String secret = Authorization.sessionIn(request);
        if (secret != null) {
            return resume(request, secret, next);
        }
        Login login = Authorization.loginIn(request);
        if (login == null && request.encryption().subject().isEmpty()) {
            throw notSignedIn("This needs the admin token as a Bearer token, a login, or a client certificate");
        }
        return afterLogin(request, login, next);
    }

    private SignedIn open(Call call, Function<String, Session> session) {
        return new SignedIn(call, Authorization.SESSION_MARK + sessions.issue(session));
    }

    private @Nullable LoginRenewal renewalOf(Principal principal, Login login, String secret) {
        return principal.proof() == Principal.Proof.EXTERNAL
                ? new LoginRenewal(principal, new SealedLogin(login, secret), nanoTime)
                : null;
    }

    private Step resume(Request request, String secret, Routes.Handler<Call> next) throws IOException {
        Session session = sessions.use(secret);
        if (session == null || !holds(session, request)) {
            sessions.spend(secret);
            throw notSignedIn(ENDED);
        }
        if (session.renewal == null) {
            return next.answer(call(request, session.principal));
        }
        CompletableFuture<Principal> renewed = session.renewal.current(secret, login -> logIn(request, login));
        return new Step.Wait(renewed, () -> next.answer(call(request, admitted(renewed, reason -> ENDED))));
    }

    /** The rights of a certificate stay with whoever shows it. */
    private boolean holds(Session session, Request request) throws IOException {
        Principal principal = session.principal;
        boolean showsCertificate = principal.subject().isEmpty()
                || principal.equals(principal.withSubject(request.encryption().subject()));
        return principal.hasAdminToken()
                || (showsCertificate
                        && session.passwordStamp.equals(engine.get().passwordStampOf(principal.user())));
    }

    private Step afterLogin(Request request, @Nullable Login login, Routes.Handler<Call> next) {
        CompletableFuture<Principal> verdict = logIn(request, login);
        return new Step.Wait(verdict, () -> {
            Principal principal = admitted(verdict, reason -> reason);
            // An engine without users lets anyone in for messaging, whatever the password.
            if (principal.proof() == Principal.Proof.NONE) {
                String reason = "This is neither the admin token nor a user's login";
                engine.get().auditLog().refused(actor(request, principal), "log in", reason);
                throw notSignedIn(reason);
            }
            return next.answer(call(request, principal));
        });
    }

    private CompletableFuture<Principal> logIn(Request request, @Nullable Login login) {
        return engine.get().logIn(new Credentials(login, request.encryption().subject(), request.from(), Via.HTTP));
    }

    private static Principal admitted(CompletableFuture<Principal> verdict, Function<String, String> wordingIfWrong)
            throws IOException {
        try {
            return verdict.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Refusal refusal && refusal.code() != Refusal.Code.STOPPING) {
                throw refusal.code() == Refusal.Code.NOT_AUTHORISED
                        ? notSignedIn(wordingIfWrong.apply(refusal.reason()))
                        : refusal;
            }
            throw new IOException("The engine is not active", e);
        }
    }

    private Call call(Request request, Principal principal) {
        request.vouch().run();
        return new Call(request, principal, engine.get().localClient(actor(request, principal)));
    }

    private Refusal refuse(Call call, String what, String reason) {
        engine.get().auditLog().refused(actor(call.request(), call.principal()), what, reason);
        return new Refusal(Refusal.Code.NOT_AUTHORISED, reason);
    }

    private static Actor actor(Request request, Principal principal) {
        return new Actor(principal, request.from(), Via.HTTP);
    }
}
