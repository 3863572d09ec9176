package dev.detent.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.wire.Login;
import java.security.GeneralSecurityException;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** A login whose password only a ticket's secret opens. The engine does not keep that, so a heap dump has neither. */
final class SealedLogin {
    /** Each secret seals one password, so the nonce need not vary. */
    private static final GCMParameterSpec NONCE = new GCMParameterSpec(128, new byte[12]);

    private final String user;
    private final byte[] password;

    SealedLogin(Login login, String secret) {
        user = login.user();
        password = apply(Cipher.ENCRYPT_MODE, secret, login.password().getBytes(UTF_8));
    }

    Login open(String secret) {
        return new Login(user, new String(apply(Cipher.DECRYPT_MODE, secret, password), UTF_8));
    }

    private static byte[] apply(int mode, String secret, byte[] bytes) {
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(mode, new SecretKeySpec(Base64.getUrlDecoder().decode(secret), "AES"), NONCE);
            return cipher.doFinal(bytes);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JVM has AES-GCM", e);
        }
    }
}
