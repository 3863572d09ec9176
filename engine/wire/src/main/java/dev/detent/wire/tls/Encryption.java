package dev.detent.wire.tls;

import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;

/**
 * What a handshake has settled.
 *
 * @param subject of the certificate that the other end proved, in the form of RFC 2253; empty if it showed none
 */
public record Encryption(String protocol, String cipherSuite, String subject) {
    public static final Encryption NONE = new Encryption("", "", "");

    public static Encryption of(SSLSession session) {
        return new Encryption(session.getProtocol(), session.getCipherSuite(), subjectIn(session));
    }

    public boolean isOn() {
        return !protocol.isEmpty();
    }

    private static String subjectIn(SSLSession session) {
        try {
            return session.getPeerPrincipal().getName();
        } catch (SSLPeerUnverifiedException showedNone) {
            return "";
        }
    }
}
