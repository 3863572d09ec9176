package dev.detent.wire.tls;

import dev.detent.wire.Printable;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** One state of the files, ready for handshakes. They use TLS 1.3 or 1.2, and a client's always verifies the host. */
public final class Keys {
    /** The first byte of a handshake. No frame of Detent's and no HTTP request starts with it. */
    public static final byte HANDSHAKE_RECORD = 22;

    private static final String[] PROTOCOLS = {"TLSv1.3", "TLSv1.2"};
    /** A resumed session has no certificate checked, so this is how long one may outlive its expiry. */
    private static final int SESSION_SECONDS = 600;

    private static final Pattern CERTIFICATE_ALERT = Pattern.compile("fatal alert: \\w*(certificate|unknown_ca)");
    private static final Pattern NOT_TLS =
            Pattern.compile("plaintext connection|unrecognized SSL message|Unrecognized record version");

    /** Whether a server asks its clients for certificates. */
    public enum ClientAuth {
        OFF,
        OPTIONAL,
        REQUIRED
    }

    private final SSLContext context;
    private final List<X509Certificate> chain;
    private final Trust trust;

    Keys(@Nullable Identity identity, List<X509Certificate> authorities, boolean pinned) {
        chain = identity == null ? List.of() : identity.chain();
        try {
            trust = new Trust(authorities, pinned);
            context = SSLContext.getInstance("TLS");
            context.init(
                    identity == null ? new KeyManager[0] : new KeyManager[] {identity},
                    new TrustManager[] {trust},
                    null);
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalArgumentException("This JVM cannot set TLS up: " + Certificates.rootCause(e), e);
        }
        context.getClientSessionContext().setSessionTimeout(SESSION_SECONDS);
        context.getServerSessionContext().setSessionTimeout(SESSION_SECONDS);
    }

    public Optional<X509Certificate> certificate() {
        return chain.stream().findFirst();
    }

    /** When the first of this side's certificate and its chain ends. */
    public Optional<Instant> expiry() {
        return chain.stream().map(each -> each.getNotAfter().toInstant()).min(Comparator.naturalOrder());
    }

    public List<X509Certificate> authorities() {
        return List.of(trust.getAcceptedIssuers());
    }

    public SSLEngine clientEngine(String host, int port) {
        SSLEngine engine = context.createSSLEngine(bare(host), port);
        engine.setUseClientMode(true);
        engine.setSSLParameters(asClient(engine.getSSLParameters()));
        return engine;
    }

    public SSLEngine serverEngine(ClientAuth clientAuth) {
        SSLEngine engine = context.createSSLEngine();
        engine.setUseClientMode(false);
        engine.setSSLParameters(asServer(engine.getSSLParameters(), clientAuth));
        return engine;
    }

    /** For the JDK's own clients, which set their sockets up themselves. */
    public SSLSocketFactory socketFactory() {
        return context.getSocketFactory();
    }

    /** Layers TLS on a connected socket. Closing that one ends it at once. */
    public SSLSocket clientSocket(Socket connected, String host, int port) throws IOException {
        SSLSocket socket = (SSLSocket) context.getSocketFactory().createSocket(connected, bare(host), port, true);
        socket.setSSLParameters(asClient(socket.getSSLParameters()));
        return socket;
    }

    /** Likewise on an accepted one, whose client must show a certificate. */
    public SSLSocket serverSocket(Socket accepted) throws IOException {
        SSLSocket socket = (SSLSocket) context.getSocketFactory().createSocket(accepted, null, true);
        socket.setSSLParameters(asServer(socket.getSSLParameters(), ClientAuth.REQUIRED));
        return socket;
    }

    /** A client's failure in an operator's words. It is an {@link SSLHandshakeException} if the set-up is at fault. */
    public SSLException explain(SSLException failure) {
        String message = String.valueOf(failure.getMessage());
        if (CERTIFICATE_ALERT.matcher(message).find()) {
            return fault(
                    certificate()
                            .map(own -> "it refused the certificate "
                                    + own.getSubjectX500Principal().getName() + ": " + Certificates.faultAsClient(own))
                            .orElse("it needs a client certificate, and tls.certificate is not set"),
                    failure);
        }
        if (NOT_TLS.matcher(message).find()) {
            return fault("that port does not speak TLS. Set tls.certificate there, or connect without TLS", failure);
        }
        return failure instanceof SSLHandshakeException ? fault(reasonFor(failure), failure) : failure;
    }

    public static String reasonFor(Throwable handshakeFailure) {
        return "the TLS handshake failed: " + Certificates.rootCause(handshakeFailure);
    }

    private static SSLException fault(String reason, SSLException cause) {
        SSLException fault = new SSLHandshakeException(Printable.line(reason));
        fault.initCause(cause);
        return fault;
    }

    private static SSLParameters asClient(SSLParameters parameters) {
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        return narrowed(parameters);
    }

    private static SSLParameters asServer(SSLParameters parameters, ClientAuth clientAuth) {
        if (clientAuth == ClientAuth.REQUIRED) {
            parameters.setNeedClientAuth(true);
        } else {
            parameters.setWantClientAuth(clientAuth == ClientAuth.OPTIONAL);
        }
        return narrowed(parameters);
    }

    /** Of the JDK's suites, it takes only those with forward secrecy and authenticated encryption. */
    private static SSLParameters narrowed(SSLParameters parameters) {
        parameters.setProtocols(PROTOCOLS);
        parameters.setCipherSuites(List.of(parameters.getCipherSuites()).stream()
                .filter(suite -> CipherSpec.SUITE.matcher(suite).matches())
                .toArray(String[]::new));
        return parameters;
    }

    private static String bare(String host) {
        return host.replaceAll("[\\[\\]]", "");
    }
}
