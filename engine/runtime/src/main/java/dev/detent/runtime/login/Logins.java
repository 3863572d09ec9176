package dev.detent.runtime.login;

import dev.detent.core.audit.Actor;
import dev.detent.core.rights.Principal;
import dev.detent.core.rights.Users;
import dev.detent.runtime.Credentials;
import dev.detent.runtime.LogThrottle;
import dev.detent.runtime.Owner;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Logbook;
import dev.detent.wire.Login;
import dev.detent.wire.PasswordHash;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The one path of a login, by any interface. A password is checked off the loop, and once for a whole pool of
 * connections: against its hash if the user is in the store, and otherwise by the realm.
 */
public final class Logins {
    private static final Logbook LOG = Logbook.of(Logins.class);
    public static final long HASH_PATIENCE_MILLIS = 20_000;

    /** Short, since the realm tells nobody when a password has changed. */
    static final long WRONG_IN_REALM_MILLIS = 10_000;

    public static final Runnable NOTHING = () -> {};

    private record Waiter(Credentials credentials, Consumer<Verdict> reply) {}

    private final Owner owner;
    private final Users users;
    private final @Nullable Realm realm;
    private final long rightInRealmMillis;
    private final FailedLogins failedLogins;
    private final LoginChecks hashing;
    private final LoginChecks asking;
    private final VerdictCache cache = new VerdictCache();
    private final Map<String, Attempt> attempts = new HashMap<>();
    private final LogThrottle warnings = new LogThrottle(1);

    public Logins(Owner owner, Settings settings, Owner.Host host) {
        this.owner = owner;
        users = owner.broker().users();
        realm = host.realm();
        rightInRealmMillis = settings.get(Registry.JAAS_REMEMBER).toMillis();
        failedLogins = new FailedLogins(settings, owner::now);
        hashing = new LoginChecks(owner, host.hashing(), 1, HASH_PATIENCE_MILLIS);
        asking = realm == null
                ? hashing
                : new LoginChecks(
                        owner,
                        realm.threads(),
                        Realm.THREADS,
                        settings.get(Registry.JAAS_TIMEOUT).toMillis());
        owner.broker()
                .administration()
                .delegate(AdminCommand.Subject.LOGIN_BLOCK, new LoginBlocks(failedLogins)::answer);
    }

    /** Replies at once if it can, and else later. Run the result when the reply is no longer wanted. */
    public Runnable check(Credentials credentials, Consumer<Verdict> reply) {
        Waiter waiter = new Waiter(credentials, reply);
        Login login = credentials.login();
        if (login == null || login.user().isEmpty() || !users.isSecured()) {
            answer(waiter, withoutUser(login, credentials.subject()));
            return NOTHING;
        }
        Attempt fresh = new Attempt(credentials, login);
        Attempt attempt = attempts.getOrDefault(fresh.key(), fresh);
        attempt.waiters.add(waiter);
        if (attempt == fresh) {
            attempt.begin();
        }
        return attempt.waiters.isEmpty() ? NOTHING : () -> attempt.waiters.remove(waiter);
    }

    /** The token is too long to guess, so nothing limits it, and no block can keep an administrator out. */
    private Verdict withoutUser(@Nullable Login login, String subject) {
        if (owner.terms().isAdminToken(login)) {
            return new Verdict.Admitted(Principal.TOKEN_HOLDER);
        }
        if (login != null
                && !login.password().isEmpty()
                && (users.isSecured() || AdminToken.looksLikePass(login.password()))) {
            return Verdict.wrong("No user is named, and the password is not the admin token");
        }
        if (!subject.isEmpty()) {
            return new Verdict.Admitted(Principal.certified(subject));
        }
        if (users.allowsAnonymous()) {
            return new Verdict.Admitted(Principal.ANONYMOUS);
        }
        return login == null
                ? Verdict.of(Verdict.Kind.WRONG, "This engine needs a login")
                : Verdict.wrong("No such user");
    }

    private void answer(Waiter waiter, Verdict verdict) {
        if (verdict instanceof Verdict.Admitted admitted) {
            waiter.reply.accept(new Verdict.Admitted(admitted.principal().withSubject(waiter.credentials.subject())));
        } else {
            audit(waiter.credentials, verdict);
            waiter.reply.accept(verdict);
        }
    }

    private void audit(Credentials credentials, Verdict verdict) {
        if (verdict instanceof Verdict.Denied denied) {
            Login login = credentials.login();
            Principal known =
                    credentials.subject().isEmpty() ? Principal.ANONYMOUS : Principal.certified(credentials.subject());
            owner.broker()
                    .audit()
                    .refused(
                            new Actor(known, credentials.address(), credentials.via()),
                            login == null || login.user().isEmpty() ? "Log in" : "Log in as " + login.user(),
                            denied.cause());
        }
    }

    /** A new password has a new hash, and so a new fingerprint. */
    private String fingerprint(Login login) {
        String text = owner.terms().adminToken() + users.passwordHashOf(login.user()) + ":"
                + login.user().length() + ":" + login.user() + login.password();
        return Sha256.hexOf(text);
    }

    /** One login from one address, and all the connections that wait for its verdict. */
    private final class Attempt implements LoginChecks.Check {
        final Set<Waiter> waiters = new LinkedHashSet<>();
        private final Credentials first;
        private final Login login;
        private final FailedLogins.Source source;
        private final @Nullable String hash;
        private final @Nullable Realm judge;
        private final String fingerprint;
        private final long mark;
        private boolean worked;

        Attempt(Credentials first, Login login) {
            this.first = first;
            this.login = login;
            source = FailedLogins.Source.of(first.address(), login.user());
            hash = users.passwordHashOf(login.user());
            judge = hash == null ? realm : null;
            fingerprint = fingerprint(login);
            mark = HexFormat.fromHexDigitsToLong(fingerprint, 0, 16);
        }

        String key() {
            return fingerprint + source.address();
        }

        void begin() {
            Verdict foregone = known();
            if (foregone != null) {
                conclude(foregone);
                return;
            }
            int suspicion = failedLogins.suspicionOf(source);
            failedLogins.tried(source, mark);
            attempts.put(key(), this);
            (judge == null ? hashing : asking).submit(this, suspicion);
        }

        @Override
        public String address() {
            return source.address();
        }

        @Override
        public @Nullable Verdict foregone() {
            Verdict foregone = known();
            worked = foregone == null;
            return foregone;
        }

        @Override
        public Verdict work() {
            if (judge != null) {
                return judge.check(login);
            }
            // An unknown user takes as long to refuse as a wrong password.
            return PasswordHash.matches(Objects.requireNonNullElse(hash, PasswordHash.DECOY), login.password())
                    ? new Verdict.Admitted(Principal.stored(login.user()))
                    : Verdict.wrong(hash == null ? "No such user" : "Wrong password");
        }

        @Override
        public void conclude(Verdict found) {
            attempts.remove(key());
            if (worked) {
                remember(found);
            }
            Verdict verdict = found instanceof Verdict.Admitted admitted ? reviewed(admitted) : found;
            count(verdict);
            if (waiters.isEmpty()) {
                audit(first, verdict); // Hanging up hides nothing.
            }
            List<Waiter> all = List.copyOf(waiters);
            waiters.clear();
            all.forEach(waiter -> answer(waiter, verdict));
        }

        /** A block comes before the cache, which would otherwise judge guesses as fast as they came. */
        private @Nullable Verdict known() {
            long millis = failedLogins.waitFor(source, mark);
            return millis == 0
                    ? cache.recall(fingerprint, owner.now())
                    : new Verdict.Denied(
                            Verdict.Kind.BLOCKED,
                            "Too many logins from this address have failed (login.failures): try again in "
                                    + (millis + 999) / 1000 + " s",
                            "Blocked, after too many failures");
        }

        private Verdict reviewed(Verdict.Admitted admitted) {
            if (!Objects.equals(hash, users.passwordHashOf(login.user()))) {
                return Verdict.wrong("The user was changed during the check");
            }
            // Rights are granted to names, and a directory may take "OPS" for "ops".
            String name = admitted.principal().user();
            boolean isTaken = users.passwordHashOf(name) != null
                    || name.equals(Principal.ANONYMOUS_NAME)
                    || name.equals(Principal.TOKEN_NAME);
            return judge != null && isTaken ? Verdict.wrong("The name " + name + " is the engine's own") : admitted;
        }

        private void remember(Verdict verdict) {
            if (verdict instanceof Verdict.Denied denied && denied.kind() != Verdict.Kind.WRONG) {
                return;
            }
            long inRealm = verdict instanceof Verdict.Admitted
                    ? rightInRealmMillis
                    : Math.min(rightInRealmMillis, WRONG_IN_REALM_MILLIS);
            cache.keep(fingerprint, verdict, judge == null ? Long.MAX_VALUE : owner.now() + inRealm);
        }

        /** A guess that found no place has still been compared with the cache, and so it counts. */
        private void count(Verdict verdict) {
            if (!(verdict instanceof Verdict.Denied denied)) {
                failedLogins.succeeded(source, mark);
            } else if (denied.kind() == Verdict.Kind.WRONG || denied.kind() == Verdict.Kind.CROWDED_OUT) {
                failedLogins.failed(source, mark);
            } else if (denied.kind() == Verdict.Kind.UNCHECKED && warnings.take(owner.now())) {
                LOG.write("DET4111W", "A login could not be checked. " + denied.cause() + warnings.omissions());
            }
        }
    }
}
