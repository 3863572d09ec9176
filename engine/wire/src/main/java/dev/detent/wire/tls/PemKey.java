package dev.detent.wire.tls;

import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.List;
import java.util.Map;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;

/** Reads a private key in any of the forms that OpenSSL writes. */
final class PemKey {
    static final String MISMATCH = "its key does not belong to the first certificate in tls.certificate";

    private static final String WRONG_PASSWORD = "tls.password is not the password of its key";
    private static final String OLD_ENCRYPTION =
            "its key is encrypted in a way that is not supported. Convert it with `openssl pkcs8 -topk8 -v2 aes256`";

    private record Scheme(String cipher, int keyBits) {}

    // By the encodings of their object identifiers, which RFC 8018 gives.
    private static final String PBKDF2 = "2a864886f70d01050c";
    private static final String HMAC_SHA1 = "2a864886f70d0207";
    private static final Map<String, String> HASHES = Map.of(
            HMAC_SHA1,
            "SHA1",
            "2a864886f70d0209",
            "SHA256",
            "2a864886f70d020a",
            "SHA384",
            "2a864886f70d020b",
            "SHA512");
    private static final Map<String, Scheme> SCHEMES = Map.of(
            "608648016503040102", new Scheme("AES", 128),
            "608648016503040116", new Scheme("AES", 192),
            "60864801650304012a", new Scheme("AES", 256),
            "2a864886f70d0307", new Scheme("DESede", 192));

    private PemKey() {}

    /** @param counterpart tells the algorithm and curve */
    static PrivateKey read(Pem block, PublicKey counterpart, String password) throws GeneralSecurityException {
        if (block.body().contains("Proc-Type")) {
            throw new IllegalArgumentException(OLD_ENCRYPTION);
        }
        byte[] pkcs8 = switch (block.label()) {
            case "PRIVATE KEY" -> block.bytes();
            case "ENCRYPTED PRIVATE KEY" -> decrypt(Der.read(block.bytes()), password);
            case "RSA PRIVATE KEY", "EC PRIVATE KEY" ->
                Der.sequence(
                                new Der(Der.INTEGER, new byte[1]),
                                Der.read(counterpart.getEncoded()).part(0),
                                new Der(Der.OCTETS, block.bytes()))
                        .encoded();
            default -> throw new IllegalArgumentException("its " + block.label() + " is not a key for TLS");
        };
        try {
            return KeyFactory.getInstance(counterpart.getAlgorithm()).generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
        } catch (InvalidKeySpecException e) {
            throw new IllegalArgumentException(MISMATCH + ", or is damaged", e);
        }
    }

    /** Java 17's own reader of PBES2 knows only AES, and `openssl req` writes Triple DES. */
    @SuppressWarnings("InsecureCryptoUsage") // The file's maker chose the cipher.
    private static byte[] decrypt(Der encrypted, String password) throws GeneralSecurityException {
        if (password.isEmpty()) {
            throw new IllegalArgumentException("its key is encrypted, and tls.password is not set");
        }
        Der derivation = encrypted.part(0).part(1).part(0);
        Der encryption = encrypted.part(0).part(1).part(1);
        if (!derivation.isSequence() || !derivation.part(0).hex().equals(PBKDF2)) {
            throw new IllegalArgumentException(OLD_ENCRYPTION);
        }
        List<Der> terms = derivation.part(1).parts();
        Der last = terms.get(terms.size() - 1);
        String hash = HASHES.get(last.isSequence() ? last.part(0).hex() : HMAC_SHA1);
        Scheme scheme = SCHEMES.get(encryption.part(0).hex());
        if (hash == null || scheme == null) {
            throw new IllegalArgumentException(OLD_ENCRYPTION);
        }
        byte[] key = SecretKeyFactory.getInstance("PBKDF2WithHmac" + hash)
                .generateSecret(new PBEKeySpec(
                        password.toCharArray(),
                        terms.get(0).content(),
                        terms.get(1).number(),
                        scheme.keyBits))
                .getEncoded();
        Cipher cipher = Cipher.getInstance(scheme.cipher + "/CBC/PKCS5Padding");
        cipher.init(
                Cipher.DECRYPT_MODE,
                new SecretKeySpec(key, scheme.cipher),
                new IvParameterSpec(encryption.part(1).content()));
        try {
            return cipher.doFinal(encrypted.part(1).content());
        } catch (BadPaddingException e) {
            throw new IllegalArgumentException(WRONG_PASSWORD, e);
        }
    }
}
