package dev.detent.runtime.login;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Objects;
import javax.net.SocketFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** JNDI takes a socket factory only as the name of a class, whose {@link #getDefault} it calls on the same thread. */
public abstract class LdapSockets extends SocketFactory {
    private static final ThreadLocal<SocketFactory> CHOSEN = new ThreadLocal<>();

    private LdapSockets() {}

    public static SocketFactory getDefault() {
        return Objects.requireNonNull(CHOSEN.get());
    }

    /** Has this thread's connections trust the authorities in a PEM file, and no others. */
    static void trust(String file) throws IOException {
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            for (Certificate authority : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                store.setCertificateEntry(String.valueOf(store.size()), authority);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            CHOSEN.set(context.getSocketFactory());
        } catch (GeneralSecurityException e) {
            throw new IOException(file + " holds no certificates in PEM", e);
        }
    }

    static void forget() {
        CHOSEN.remove();
    }
}
