package dev.detent.wire.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.detent.wire.settings.Secret;
import dev.detent.wire.settings.Setting;
import dev.detent.wire.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.UnrecoverableKeyException;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * What a PEM or PKCS12 file held when it was read. Two are equal if nothing has changed. Each fault is an {@link
 * IllegalArgumentException} that names the setting and the file.
 *
 * @param contents a character for each byte
 */
record KeyFile(String setting, String path, String contents, String passwordSetting, Secret.Plain password) {
    private static final int MAX_BYTES = 4 << 20;

    private interface Reading<T> {
        T read() throws GeneralSecurityException, IOException;
    }

    static KeyFile read(Settings settings, Setting<String> file, Setting<Secret> password) {
        String path = settings.get(file);
        return new KeyFile(
                file.name(),
                path,
                path.isEmpty() ? "" : new String(bytesOf(file.name(), path), ISO_8859_1),
                password.name(),
                reveal(settings, password));
    }

    @Override
    public String toString() {
        return setting + "=" + path; // The contents may be a secret.
    }

    boolean isNamed() {
        return !path.isEmpty();
    }

    /** The certificates that it offers for trust. */
    List<X509Certificate> authorities() {
        return parse(() -> {
            List<Pem> blocks = Pem.blocksIn(contents);
            return some(blocks.isEmpty() ? authoritiesIn(store()) : certificatesIn(blocks));
        });
    }

    /** Its first certificate and that one's chain, with the key from the other file, or else from this one. */
    Identity identity(KeyFile keyFile) {
        List<Pem> blocks = parse(() -> Pem.blocksIn(contents));
        if (blocks.isEmpty()) {
            return parse(() -> identityIn(store()));
        }
        List<X509Certificate> chain = parse(() -> some(certificatesIn(blocks)));
        KeyFile holder = keyFile.isNamed() ? keyFile : this;
        return holder.parse(() ->
                Identity.of(PemKey.read(holder.keyBlock(), chain.get(0).getPublicKey(), password.reveal()), chain));
    }

    private Pem keyBlock() {
        return Pem.blocksIn(contents).stream()
                .filter(block -> block.label().endsWith("PRIVATE KEY"))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "it holds no private key in PEM. tls.key must name the file that does"));
    }

    private KeyStore store() throws GeneralSecurityException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        try {
            store.load(
                    new ByteArrayInputStream(contents.getBytes(ISO_8859_1)),
                    password.reveal().toCharArray());
            return store;
        } catch (IOException e) {
            String lack = password.reveal().isEmpty() ? " is not set" : " is not its password";
            throw new IllegalArgumentException(
                    e.getCause() instanceof UnrecoverableKeyException
                            ? passwordSetting + lack
                            : "it is neither PEM nor a whole PKCS12 file",
                    e);
        }
    }

    private Identity identityIn(KeyStore store) throws GeneralSecurityException {
        List<Identity> found = new ArrayList<>();
        for (String alias : Collections.list(store.aliases())) {
            if (store.entryInstanceOf(alias, KeyStore.PrivateKeyEntry.class)) {
                PrivateKey key =
                        (PrivateKey) store.getKey(alias, password.reveal().toCharArray());
                found.add(Identity.of(key, x509(store.getCertificateChain(alias))));
            }
        }
        if (found.size() != 1) {
            throw new IllegalArgumentException("it must hold one private key, and holds " + found.size());
        }
        return found.get(0);
    }

    /** Those above a key's own certificate count too, so that one file can serve for both settings. */
    private static List<X509Certificate> authoritiesIn(KeyStore store) throws GeneralSecurityException {
        List<X509Certificate> found = new ArrayList<>();
        for (String alias : Collections.list(store.aliases())) {
            if (store.isCertificateEntry(alias)) {
                found.addAll(x509(store.getCertificate(alias)));
            } else if (store.entryInstanceOf(alias, KeyStore.PrivateKeyEntry.class)) {
                x509(store.getCertificateChain(alias)).stream().skip(1).forEach(found::add);
            }
        }
        return found;
    }

    private static List<X509Certificate> certificatesIn(List<Pem> blocks) throws GeneralSecurityException {
        CertificateFactory factory = CertificateFactory.getInstance("X.509");
        List<X509Certificate> found = new ArrayList<>();
        for (Pem block : blocks) {
            if (block.label().equals("CERTIFICATE")) {
                found.addAll(x509(factory.generateCertificate(new ByteArrayInputStream(block.bytes()))));
            }
        }
        return found;
    }

    private static List<X509Certificate> x509(Certificate... certificates) {
        return Arrays.stream(certificates).map(X509Certificate.class::cast).toList();
    }

    private static List<X509Certificate> some(List<X509Certificate> certificates) {
        if (certificates.isEmpty()) {
            throw new IllegalArgumentException("it holds no certificate that Java can use");
        }
        return certificates;
    }

    private <T> T parse(Reading<T> reading) {
        try {
            return reading.read();
        } catch (GeneralSecurityException | IOException | RuntimeException e) {
            String why = e instanceof IllegalArgumentException ? e.getMessage() : "it is damaged (" + e + ")";
            throw new IllegalArgumentException("Cannot use " + this + ": " + why, e);
        }
    }

    /** Not by a channel, which an interrupt would close. */
    private static byte[] bytesOf(String setting, String path) {
        try (InputStream in = new FileInputStream(path)) {
            byte[] bytes = in.readNBytes(MAX_BYTES);
            if (in.read() >= 0) {
                throw new IOException(path + " (over " + (MAX_BYTES >> 20) + " MiB)");
            }
            return bytes;
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "Cannot read " + setting + "=" + Objects.requireNonNullElse(e.getMessage(), path), e);
        }
    }

    private static Secret.Plain reveal(Settings settings, Setting<Secret> password) {
        try {
            return new Secret.Plain(settings.get(password).reveal());
        } catch (IOException e) {
            throw new IllegalArgumentException("Cannot read " + password.name() + ": " + e, e);
        }
    }
}
