package dev.detent.wire.tls;

import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Words about certificates, for errors. */
final class Certificates {
    private static final String CLIENT_PURPOSE = "1.3.6.1.5.5.7.3.2";

    private Certificates() {}

    /** Null if it is valid now. */
    static @Nullable String untimeliness(X509Certificate certificate) {
        Instant now = Instant.now();
        Instant start = certificate.getNotBefore().toInstant();
        Instant end = certificate.getNotAfter().toInstant();
        if (now.isBefore(start)) {
            return "is not valid until " + start;
        }
        return now.isAfter(end) ? "expired at " + end : null;
    }

    /** The likeliest reason why a server has refused it. */
    static String faultAsClient(X509Certificate certificate) {
        String untimely = untimeliness(certificate);
        if (untimely != null) {
            return "it " + untimely;
        }
        try {
            List<String> purposes = certificate.getExtendedKeyUsage();
            return purposes == null || purposes.contains(CLIENT_PURPOSE)
                    ? "its issuer " + certificate.getIssuerX500Principal().getName() + " must be in tls.trust there"
                    : "its extended key usage lacks clientAuth";
        } catch (CertificateParsingException e) {
            return "it is damaged";
        }
    }

    static String hostsOf(X509Certificate certificate) throws CertificateParsingException {
        Collection<List<?>> names = certificate.getSubjectAlternativeNames();
        return names == null
                ? "no hosts"
                : names.stream().map(name -> String.valueOf(name.get(1))).collect(Collectors.joining(", "));
    }

    /** A refusal of {@link Trust} has no cause, so this finds its words beneath the JDK's. */
    static String rootCause(Throwable failure) {
        return failure.getCause() == null ? String.valueOf(failure.getMessage()) : rootCause(failure.getCause());
    }
}
