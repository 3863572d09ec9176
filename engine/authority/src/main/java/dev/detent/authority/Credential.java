package dev.detent.authority;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.security.cert.CertificateEncodingException;
import java.security.cert.X509Certificate;
import java.util.Base64;

/** A certificate and its key. */
public record Credential(PrivateKey key, X509Certificate certificate) {
    public String certificatePem() {
        try {
            return pem("CERTIFICATE", certificate.getEncoded());
        } catch (CertificateEncodingException e) {
            throw new IllegalStateException(e);
        }
    }

    /** In PKCS#8, not encrypted. */
    public String keyPem() {
        return pem("PRIVATE KEY", key.getEncoded());
    }

    public Path writeCertificate(Path file) throws IOException {
        return Files.writeString(file, certificatePem());
    }

    /** Only its owner can read the file. */
    public Path writeKey(Path file) throws IOException {
        return writeSecret(file, keyPem());
    }

    /** Writes one file that is all that {@code tls.certificate} needs. Only its owner can read it. */
    public Path writeBoth(Path file) throws IOException {
        return writeSecret(file, certificatePem() + keyPem());
    }

    @Override
    public String toString() {
        return certificate.getSubjectX500Principal().getName(); // The key is a secret.
    }

    private static Path writeSecret(Path file, String text) throws IOException {
        Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), "key", null);
        try {
            return Files.move(Files.writeString(draft, text), file, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static String pem(String label, byte[] bytes) {
        String body = Base64.getMimeEncoder(64, "\n".getBytes(US_ASCII)).encodeToString(bytes);
        return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n";
    }
}
