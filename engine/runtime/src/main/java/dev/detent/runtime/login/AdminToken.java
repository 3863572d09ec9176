package dev.detent.runtime.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.wire.Login;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A secret that makes its holder an administrator. */
public record AdminToken(String text) {
    private static final String PASS = "detent-pass:";

    public static AdminToken mint(RandomGenerator random) {
        byte[] bytes = new byte[32];
        random.nextBytes(bytes);
        return new AdminToken(HexFormat.of().formatHex(bytes));
    }

    /** What a standby gives the holder of this token, for use at the active member. */
    public String pass() {
        return PASS + Sha256.hexOf(text);
    }

    /** Even an engine that ignores logins refuses one that it does not know yet, so that its holder tries again. */
    static boolean looksLikePass(String offered) {
        return offered.startsWith(PASS);
    }

    /** What the members know a pass by. It is no secret, and so the store that they share holds none. */
    public static String voucherFor(String pass) {
        return Sha256.hexOf(pass);
    }

    /** Whether the login names no user, and has this token as its password. */
    public boolean isIn(@Nullable Login login) {
        return login != null && login.user().isEmpty() && matches(login.password());
    }

    public boolean matches(String offered) {
        return MessageDigest.isEqual(offered.getBytes(UTF_8), text.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "an admin token";
    }
}
