package dev.detent.store.raft.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.store.raft.config.GroupSecret;
import dev.detent.store.raft.config.Peer;
import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import dev.detent.wire.MalformedException;
import dev.detent.wire.settings.Settings;
import dev.detent.wire.tls.Keys;
import dev.detent.wire.tls.Tls;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.security.cert.Certificate;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/**
 * How members know each other. After mutual TLS, if the engine has a certificate, each end proves that it knows the
 * group's secret. A proof names the callee and its certificate, so whoever is called in a member's place cannot pass it on.
 */
public final class Credentials {
    private static final int NONCE_BYTES = 32;
    private static final String HMAC = "HmacSHA256";
    private static final byte[] NO_CERTIFICATE = {};
    private static final SecureRandom RANDOM = new SecureRandom();

    /** Something answers, but it and this member do not accept each other. */
    public static final class Mismatch extends IOException {
        private static final long serialVersionUID = 1L;

        Mismatch(@Nullable String reason) {
            super(reason);
        }
    }

    private enum End {
        CALLER,
        CALLEE
    }

    private final GroupSecret secret;
    private final @Nullable Tls tls;

    /** Fails with an {@link IllegalArgumentException} if a file or the secret is bad. */
    public Credentials(Settings settings) throws IOException {
        secret = new GroupSecret(settings);
        secret.read();
        tls = Tls.isOn(settings) ? new Tls(settings) : null;
        if (tls != null) {
            tls.refresh();
        }
    }

    void introduce(Connection connection, Peer callee) throws IOException {
        if (tls == null) {
            introduce(connection, callee, NO_CERTIFICATE);
            return;
        }
        Keys keys = tls.refresh();
        try {
            SSLSocket socket = keys.clientSocket(
                    connection.socket(), callee.host(), connection.socket().getPort());
            connection.encrypt(socket);
            introduce(connection, callee, bytesOf(socket.getSession().getPeerCertificates()));
        } catch (SSLException e) {
            throw isBreak(e) ? e : new Mismatch(keys.explain(e).getMessage());
        }
    }

    /** Returns once the caller has proved itself. */
    void admit(Connection connection, String ownId) throws IOException {
        try {
            byte[] certificate = NO_CERTIFICATE;
            if (tls != null) {
                SSLSocket socket = tls.refresh().serverSocket(connection.socket());
                connection.encrypt(socket);
                certificate = bytesOf(socket.getSession().getLocalCertificates());
            }
            challenge(connection, ownId, certificate);
        } catch (SSLException e) {
            throw isBreak(e) ? e : new Mismatch(Keys.reasonFor(e));
        } catch (Mismatch e) {
            connection.refuse(String.valueOf(e.getMessage()));
            throw e;
        }
    }

    /** The caller proves first, so that nobody can fetch a proof to guess the secret from. */
    private void challenge(Connection connection, String ownId, byte[] certificate) throws IOException {
        byte[] nonce = connection.hear();
        byte[] challenge = new Encoder(128).text(ownId).bytes(nonce()).toBytes();
        connection.answer(challenge);
        if (!MessageDigest.isEqual(connection.hear(), proof(End.CALLER, nonce, challenge, certificate))) {
            throw wrongSecret();
        }
        connection.answer(proof(End.CALLEE, nonce, challenge, certificate));
    }

    private void introduce(Connection connection, Peer callee, byte[] certificate) throws IOException {
        byte[] nonce = nonce();
        connection.answer(nonce);
        byte[] challenge = connection.hear();
        String id = idIn(challenge);
        if (!id.equals(callee.id())) {
            throw new IOException("the member there has the ID " + id);
        }
        connection.answer(proof(End.CALLER, nonce, challenge, certificate));
        if (!MessageDigest.isEqual(connection.hear(), proof(End.CALLEE, nonce, challenge, certificate))) {
            throw wrongSecret();
        }
    }

    private byte[] proof(End prover, byte[]... terms) throws IOException {
        Encoder statement = new Encoder(2048).constant(prover);
        for (byte[] term : terms) {
            statement.bytes(term);
        }
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(new SecretKeySpec(secret.read().getBytes(UTF_8), HMAC));
            return mac.doFinal(statement.toBytes());
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static String idIn(byte[] challenge) throws IOException {
        try {
            return new Decoder(challenge).text();
        } catch (MalformedException e) {
            throw new IOException("it does not answer as a member does", e);
        }
    }

    private static Mismatch wrongSecret() {
        return new Mismatch("the two ends do not have the same store.raft.secret");
    }

    /** Whether the connection ended, and neither end refused the other. */
    private static boolean isBreak(SSLException failure) {
        return failure.getCause() instanceof IOException cause && !(cause instanceof SSLException);
    }

    private static byte[] nonce() {
        byte[] nonce = new byte[NONCE_BYTES];
        RANDOM.nextBytes(nonce);
        return nonce;
    }

    private static byte[] bytesOf(Certificate[] chain) {
        return chain[0].getPublicKey().getEncoded();
    }
}
