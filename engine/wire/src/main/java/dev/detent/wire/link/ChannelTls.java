package dev.detent.wire.link;

import static dev.detent.wire.admin.Attribute.SSLCAUTH;
import static dev.detent.wire.admin.Attribute.SSLCIPH;
import static dev.detent.wire.admin.Attribute.SSLPEER;

import dev.detent.wire.Refusal;
import dev.detent.wire.tls.CipherSpec;
import dev.detent.wire.tls.Encryption;
import dev.detent.wire.tls.SubjectPattern;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one end of a link demands of its connection. */
public record ChannelTls(CipherSpec cipher, SubjectPattern peer, boolean needsCertificate) {
    /** Null if the attributes demand nothing. It refuses values that it cannot read. */
    public static @Nullable ChannelTls of(Map<String, String> attributes) {
        String cipher = SSLCIPH.in(attributes);
        String peer = SSLPEER.in(attributes);
        if (cipher.isEmpty() && peer.isEmpty()) {
            return null;
        }
        return new ChannelTls(
                CipherSpec.of(cipher),
                SubjectPattern.of(peer),
                !peer.isEmpty() || SSLCAUTH.in(attributes).equals("REQUIRED"));
    }

    /** Refuses a connection that falls short. */
    public void check(Encryption settled) {
        if (!settled.isOn()) {
            throw refusal("The channel needs TLS: the receiver's engine needs tls.certificate, and the sender SSLCIPH");
        }
        if (!cipher.allows(settled)) {
            throw refusal(
                    "The receiver's SSLCIPH does not allow " + settled.protocol() + " with " + settled.cipherSuite());
        }
        if (settled.subject().isEmpty() && needsCertificate) {
            throw refusal("The receiver needs the sender's certificate: its engine needs tls.client-auth, and the"
                    + " sender's tls.certificate. SSLCAUTH(OPTIONAL) with no SSLPEER does without");
        }
        if (!peer.matches(settled.subject())) {
            throw refusal("The certificate " + settled.subject() + " does not match SSLPEER");
        }
    }

    private static Refusal refusal(String reason) {
        return new Refusal(Refusal.Code.NOT_AUTHORISED, reason);
    }
}
