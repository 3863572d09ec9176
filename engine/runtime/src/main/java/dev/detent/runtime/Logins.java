package dev.detent.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.core.Principal;
import dev.detent.core.Users;
import dev.detent.wire.Login;
import dev.detent.wire.PasswordHash;
import dev.detent.wire.Refusal;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks logins. A password hash is slow by design, so it is worked out on another thread, and once for each login. */
final class Logins {
    private static final int MAX_CHECKS = 64;
    private static final int MAX_REMEMBERED = 4096;

    private final Users users;
    private final Terms terms;
    private final Executor hashing;
    private final Executor owner;
    /** Fingerprints of logins that were right. A new password has a new hash, and so a new fingerprint. */
    private final Set<String> proven = new LinkedHashSet<>();

    private final Map<String, List<Consumer<Boolean>>> checking = new HashMap<>();

    /** {@code owner} takes tasks from any thread, and runs them as events of the engine. */
    Logins(Users users, Terms terms, Executor hashing, Executor owner) {
        this.users = users;
        this.terms = terms;
        this.hashing = hashing;
        this.owner = owner;
    }

    /** Says, at once if it can and else later, whom the login proves its sender to be, or null to refuse it. */
    void check(@Nullable Login login, Consumer<@Nullable Principal> verdict) {
        if (login != null && login.user().isEmpty() && terms.isAdminToken(login.password())) {
            verdict.accept(Principal.TOKEN_HOLDER);
        } else if (login == null || users.isEmpty() || login.user().isEmpty()) {
            boolean claimsNothing =
                    login == null || users.isEmpty() || login.password().isEmpty();
            verdict.accept(claimsNothing && users.allowsAnonymous() ? Principal.ANONYMOUS : null);
        } else {
            checkPassword(login, right -> verdict.accept(right ? Principal.stored(login.user()) : null));
        }
    }

    private void checkPassword(Login login, Consumer<Boolean> verdict) {
        // An unknown user takes as long to refuse as a wrong password.
        String hash = hashOf(login);
        String fingerprint = fingerprint(hash, login);
        if (proven.contains(fingerprint)) {
            verdict.accept(true);
            return;
        }
        List<Consumer<Boolean>> waiting = checking.get(fingerprint);
        if (waiting != null) {
            waiting.add(verdict);
            return;
        }
        if (checking.size() >= MAX_CHECKS) {
            throw new Refusal(Refusal.Code.LIMIT, MAX_CHECKS + " logins are waiting to be checked: try again");
        }
        checking.put(fingerprint, new ArrayList<>(List.of(verdict)));
        hashing.execute(() -> {
            boolean matches = PasswordHash.matches(hash, login.password());
            owner.execute(() -> conclude(fingerprint, matches && hash.equals(hashOf(login))));
        });
    }

    private void conclude(String fingerprint, boolean right) {
        if (right && proven.add(fingerprint) && proven.size() > MAX_REMEMBERED) {
            proven.remove(proven.iterator().next());
        }
        Objects.requireNonNull(checking.remove(fingerprint)).forEach(verdict -> verdict.accept(right));
    }

    private String hashOf(Login login) {
        return Objects.requireNonNullElse(users.passwordHashOf(login.user()), PasswordHash.DECOY);
    }

    private String fingerprint(String hash, Login login) {
        String text = terms.adminToken() + hash + login.user().length() + ":" + login.user() + login.password();
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }
}
