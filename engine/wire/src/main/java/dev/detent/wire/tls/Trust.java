package dev.detent.wire.tls;

import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;

/** Judges the other side's certificate as the JDK does, and gives the reason for a refusal in an operator's words. */
final class Trust extends X509ExtendedTrustManager {
    private interface Check {
        void run() throws CertificateException;
    }

    private final X509ExtendedTrustManager jdk;
    private final List<X509Certificate> authorities;
    private final boolean pinned;

    /** Without authorities of its own, it has the JVM's. Those vouch for no client. */
    Trust(List<X509Certificate> authorities, boolean pinned) throws GeneralSecurityException, IOException {
        this.authorities = authorities;
        this.pinned = pinned;
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        for (int i = 0; i < authorities.size(); i++) {
            store.setCertificateEntry(Integer.toString(i), authorities.get(i));
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(authorities.isEmpty() ? null : store);
        jdk = (X509ExtendedTrustManager) factory.getTrustManagers()[0];
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return jdk.getAcceptedIssuers();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) throws CertificateException {
        checkServer(chain, type, engine.getHandshakeSession(), () -> jdk.checkServerTrusted(chain, type, engine));
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) throws CertificateException {
        checkServer(
                chain,
                type,
                ((SSLSocket) socket).getHandshakeSession(),
                () -> jdk.checkServerTrusted(chain, type, socket));
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
        throw new CertificateException("no certificate is taken without a host name to check");
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) throws CertificateException {
        checkClient(chain, () -> jdk.checkClientTrusted(chain, type, engine));
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) throws CertificateException {
        checkClient(chain, () -> jdk.checkClientTrusted(chain, type, socket));
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
        checkClient(chain, () -> jdk.checkClientTrusted(chain, type));
    }

    private void checkClient(X509Certificate[] chain, Check check) throws CertificateException {
        if (authorities.isEmpty()) {
            throw refusal(chain, "cannot be checked, since tls.trust is not set");
        }
        checkDates(chain);
        checkChain(chain, check);
    }

    private void checkServer(X509Certificate[] chain, String type, SSLSession session, Check whole)
            throws CertificateException {
        if (pinned && authorities.contains(chain[0])) {
            return;
        }
        checkDates(chain);
        try {
            whole.run();
        } catch (CertificateException e) {
            checkChain(chain, () -> jdk.checkServerTrusted(chain, type)); // All but the name and the algorithms.
            throw refusal(
                    chain,
                    "is not valid for the host " + session.getPeerHost() + ". It names "
                            + Certificates.hostsOf(chain[0]) + " (" + Certificates.rootCause(e) + ")");
        }
    }

    /** The JDK does not look at those of a certificate that is itself trusted. */
    private static void checkDates(X509Certificate[] chain) throws CertificateException {
        String untimely = Certificates.untimeliness(chain[0]);
        if (untimely != null) {
            throw refusal(chain, untimely);
        }
    }

    private void checkChain(X509Certificate[] chain, Check check) throws CertificateException {
        try {
            check.run();
        } catch (CertificateException e) {
            throw refusal(
                    chain,
                    "from " + chain[0].getIssuerX500Principal().getName() + " is not trusted by "
                            + (authorities.isEmpty() ? "the JVM's authorities, and tls.trust is not set" : "tls.trust")
                            + " (" + Certificates.rootCause(e) + ")");
        }
    }

    private static CertificateException refusal(X509Certificate[] chain, String why) {
        return new CertificateException(
                "the certificate " + chain[0].getSubjectX500Principal().getName() + " " + why);
    }
}
