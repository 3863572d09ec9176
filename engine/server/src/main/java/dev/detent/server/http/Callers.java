package dev.detent.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.core.Principal;
import dev.detent.core.audit.Actor;
import dev.detent.core.audit.Via;
import dev.detent.runtime.Credentials;
import dev.detent.runtime.Engine;
import dev.detent.wire.Login;
import dev.detent.wire.Refusal;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds out who calls. The engine checks all logins, and only sessions are kept here. They are no cookies, since a
 * browser sends those to every port of a host, and with any site's requests.
 */
public final class Callers {
    public static final Duration CODE_LIFETIME = Duration.ofMinutes(5);

    private static final Duration SESSION_IDLE_LIMIT = Duration.ofMinutes(30);
    private static final Duration SESSION_LIFETIME = Duration.ofHours(12);
    private static final int MAX_SESSIONS = 1000;
    private static final int MAX_CODES = 100;

    /** Tells a session from an admin token, so that one that has ended does not count as a failed login. */
    private static final String SESSION_MARK = "session.";

    private static final String BEARER = "Bearer ";
    private static final String BASIC = "Basic ";

    /** A caller who has just signed in, and the secret of its session. */
    public record SignedIn(Call call, String session) {}

    private record Session(Principal principal, String passwordStamp) {
        @Override
        public String toString() {
            return principal.name(); // The stamp is a secret.
        }
    }

    private final Supplier<Engine> engine;
    private final Tickets<Session> sessions;
    private final Tickets<Principal> codes;

    public Callers(Supplier<Engine> engine, LongSupplier nanoTime) {
        this.engine = engine;
        sessions = new Tickets<>(MAX_SESSIONS, SESSION_IDLE_LIMIT, SESSION_LIFETIME, nanoTime);
        codes = new Tickets<>(MAX_CODES, CODE_LIFETIME, CODE_LIFETIME, nanoTime);
    }

    /** A session may not make one, or it could outlive its end. */
    public String issueCode(Call call) {
        if (!call.principal().hasAdminToken() || sessionIn(call.request()) != null) {
            throw refuse(call, "make a sign-in link", "Only the admin token itself can make a sign-in link");
        }
        return codes.issue(call.principal());
    }

    public SignedIn signInByCode(Request request, String code) {
        Principal principal = codes.spend(code);
        if (principal == null) {
            engine.get().auditLog().refused(actor(request, Principal.ANONYMOUS), "sign in", "The link is not valid");
            throw notSignedIn("This link has been used, or is too old. `detent console` prints a new one");
        }
        return open(call(request, principal), "");
    }

    public SignedIn signInByPassword(Request request, Login login) throws IOException {
        // Taken first, so that a password that changes during the check leaves no session.
        String stamp = engine.get().passwordStampOf(login.user());
        Call call = call(request, logIn(request, login));
        if (!call.engine().mayAdminister()) {
            throw refuse(call, "sign in", call.principal().name() + " has no right to administer anything");
        }
        return open(call, stamp);
    }

    public void signOut(Call call) {
        String secret = sessionIn(call.request());
        if (secret != null) {
            sessions.spend(secret);
        }
    }

    /** For when the engine can check nothing else. */
    public boolean holdsToken(Request request) {
        String token = authorizationAfter(BEARER, request);
        return token != null && engine.get().isAdminToken(token);
    }

    public Call identify(Request request) throws IOException {
        String secret = sessionIn(request);
        if (secret != null) {
            return resume(request, secret);
        }
        Login login = loginIn(request);
        if (login == null && request.encryption().subject().isEmpty()) {
            throw notSignedIn("This needs the admin token as a Bearer token, a login, or a client certificate");
        }
        return call(request, logIn(request, login));
    }

    private SignedIn open(Call call, String passwordStamp) {
        return new SignedIn(call, SESSION_MARK + sessions.issue(new Session(call.principal(), passwordStamp)));
    }

    private Call resume(Request request, String secret) throws IOException {
        Session session = sessions.use(secret);
        if (session != null) {
            Principal principal = session.principal;
            if (principal.hasAdminToken()
                    || session.passwordStamp.equals(engine.get().passwordStampOf(principal.user()))) {
                return call(request, principal);
            }
            sessions.spend(secret);
        }
        throw notSignedIn("The session has ended. Sign in again");
    }

    private Principal logIn(Request request, @Nullable Login login) throws IOException {
        Principal principal;
        try {
            principal = engine.get()
                    .logIn(new Credentials(login, request.encryption().subject(), request.from(), Via.HTTP))
                    .get(HttpConnection.ANSWER_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Refusal refusal && refusal.code() != Refusal.Code.STOPPING) {
                throw refusal.code() == Refusal.Code.NOT_AUTHORISED ? notSignedIn(refusal.reason()) : refusal;
            }
            throw new IOException("The engine is not active", e);
        } catch (InterruptedException | TimeoutException e) {
            throw new IOException("The login was not checked in time", e);
        }
        // An engine without users lets anyone in for messaging, whatever the password.
        if (principal.proof() == Principal.Proof.NONE) {
            String reason = "This is neither the admin token nor a user's login";
            engine.get().auditLog().refused(actor(request, principal), "log in", reason);
            throw notSignedIn(reason);
        }
        return principal;
    }

    private Call call(Request request, Principal principal) {
        return new Call(request, principal, engine.get().desk(actor(request, principal)));
    }

    private Refusal refuse(Call call, String what, String reason) {
        engine.get().auditLog().refused(actor(call.request(), call.principal()), what, reason);
        return new Refusal(Refusal.Code.NOT_AUTHORISED, reason);
    }

    private static Actor actor(Request request, Principal principal) {
        return new Actor(principal, request.from(), Via.HTTP);
    }

    private static @Nullable String sessionIn(Request request) {
        return authorizationAfter(BEARER + SESSION_MARK, request);
    }

    private static @Nullable Login loginIn(Request request) {
        String token = authorizationAfter(BEARER, request);
        if (token != null) {
            return new Login("", token);
        }
        String basic = authorizationAfter(BASIC, request);
        if (basic == null) {
            return null;
        }
        try {
            String[] parts = new String(Base64.getDecoder().decode(basic), UTF_8).split(":", 2);
            return new Login(parts[0], parts.length == 2 ? parts[1] : "");
        } catch (IllegalArgumentException e) {
            throw notSignedIn("A Basic login is USER:PASSWORD in Base64");
        }
    }

    private static @Nullable String authorizationAfter(String start, Request request) {
        String header = request.header(HttpHeaderNames.AUTHORIZATION);
        return header.regionMatches(true, 0, start, 0, start.length())
                ? header.substring(start.length()).strip()
                : null;
    }

    private static Problem notSignedIn(String reason) {
        return new Problem(Problem.Kind.NOT_SIGNED_IN, reason);
    }
}
