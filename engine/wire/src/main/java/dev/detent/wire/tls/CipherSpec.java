package dev.detent.wire.tls;

import dev.detent.wire.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.net.ssl.SSLSocket;

/**
 * A channel's {@code SSLCIPH}.
 *
 * @param suite as the JDK names it, or empty for any
 */
public record CipherSpec(List<String> protocols, String suite) {
    /** The suites that engines and clients accept. */
    static final Pattern SUITE = Pattern.compile(
            "TLS_(ECDHE_(RSA|ECDSA)_WITH_)?(AES_128_GCM_SHA256|AES_256_GCM_SHA384|CHACHA20_POLY1305_SHA256)");

    private static final String V13 = "TLSv1.3";
    private static final String V12 = "TLSv1.2";

    /** Reads one of MQ's aliases, or a suite by MQ's name or the standard one, or else refuses it. Blank is any. */
    public static CipherSpec of(String text) {
        String name = text.strip().toUpperCase(Locale.ROOT);
        return switch (name) {
            case "", "ANY", "ANY_TLS12_OR_HIGHER" -> new CipherSpec(List.of(V13, V12), "");
            case "ANY_TLS13", "ANY_TLS13_OR_HIGHER" -> new CipherSpec(List.of(V13), "");
            case "ANY_TLS12" -> new CipherSpec(List.of(V12), "");
            default -> ofSuite(name.replaceFirst("^ECDHE_(RSA|ECDSA)_", "TLS_ECDHE_$1_WITH_"));
        };
    }

    private static CipherSpec ofSuite(String suite) {
        if (!SUITE.matcher(suite).matches()) {
            throw new Refusal(
                    Refusal.Code.INVALID_REQUEST,
                    "SSLCIPH must be ANY, ANY_TLS12, ANY_TLS12_OR_HIGHER, ANY_TLS13, ANY_TLS13_OR_HIGHER, or a suite with"
                            + " AES-GCM or ChaCha20, of TLS 1.3 or with ECDHE");
        }
        return new CipherSpec(List.of(suite.contains("_WITH_") ? V12 : V13), suite);
    }

    public void restrict(SSLSocket socket) {
        socket.setEnabledProtocols(protocols.toArray(String[]::new));
        if (!suite.isEmpty()) {
            socket.setEnabledCipherSuites(new String[] {suite});
        }
    }

    public boolean allows(Encryption settled) {
        return protocols.contains(settled.protocol()) && (suite.isEmpty() || suite.equals(settled.cipherSuite()));
    }
}
