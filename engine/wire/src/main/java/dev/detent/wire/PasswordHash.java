package dev.detent.wire;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** A slow, salted hash of a password, as text. It is made where the password is typed, and the engine stores only this. */
public final class PasswordHash {
    private static final int ITERATIONS = 600_000;
    private static final int SALT_BYTES = 16;
    private static final int HASH_BITS = 256;
    private static final HexFormat HEX = HexFormat.of();
    private static final Pattern FORM = Pattern.compile("pbkdf2-sha256:([1-9]\\d{0,6}):([0-9a-f]{32}):([0-9a-f]{64})");

    /** Takes as long to check as a real one, and matches no password. */
    public static final String DECOY = format(new byte[SALT_BYTES], new byte[HASH_BITS / Byte.SIZE]);

    private PasswordHash() {}

    public static String of(String password) {
        byte[] salt = new byte[SALT_BYTES];
        new SecureRandom().nextBytes(salt);
        return format(salt, derive(password, salt, ITERATIONS));
    }

    public static boolean isWellFormed(String hash) {
        return FORM.matcher(hash).matches();
    }

    /** Takes a good fraction of a second, by design. */
    public static boolean matches(String hash, String password) {
        Matcher parts = FORM.matcher(hash);
        return parts.matches()
                && MessageDigest.isEqual(
                        HEX.parseHex(parts.group(3)),
                        derive(password, HEX.parseHex(parts.group(2)), Integer.parseInt(parts.group(1))));
    }

    private static String format(byte[] salt, byte[] hash) {
        return "pbkdf2-sha256:" + ITERATIONS + ":" + HEX.formatHex(salt) + ":" + HEX.formatHex(hash);
    }

    private static byte[] derive(String password, byte[] salt, int iterations) {
        try {
            return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(password.toCharArray(), salt, iterations, HASH_BITS))
                    .getEncoded();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JVM cannot hash passwords", e);
        }
    }
}
