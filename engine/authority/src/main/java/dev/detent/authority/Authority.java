package dev.detent.authority;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.regex.Pattern;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;
import org.jspecify.annotations.Nullable;

/**
 * Issues certificates, with keys on the curve P-256. Subjects are distinguished names, such as {@code CN=orders,O=Bank}.
 *
 * @param own its certificate is what goes into {@code tls.trust}
 */
public record Authority(Credential own) {
    private static final Duration OWN_LIFE = Duration.ofDays(3650);
    /** The longest that Apple's systems accept. */
    private static final Duration USUAL_LIFE = Duration.ofDays(824);
    /** Certificates start this early, for hosts whose clocks lag. */
    private static final Duration LEEWAY = Duration.ofHours(1);

    private static final Pattern HOST_NAME = Pattern.compile("(\\*\\.)?[A-Za-z0-9-]++(\\.[A-Za-z0-9-]++)*+");

    private interface Extensions {
        void addTo(X509v3CertificateBuilder certificate) throws IOException;
    }

    public static Authority create(String subject) {
        return new Authority(sign(null, subject, Instant.now().plus(OWN_LIFE), Authority::mayIssue));
    }

    /** An authority for which this one vouches. */
    public Authority subordinate(String subject) {
        return new Authority(sign(own, subject, Instant.now().plus(OWN_LIFE), Authority::mayIssue));
    }

    /**
     * For an engine, which also shows it to other engines.
     *
     * @param hosts the names and IP addresses at which it is reached
     * @throws IllegalArgumentException if one of them is neither
     */
    public Credential server(String subject, List<String> hosts) {
        return issue(subject, hosts, Instant.now().plus(USUAL_LIFE));
    }

    public Credential client(String subject) {
        return server(subject, List.of());
    }

    /** Without hosts, the certificate serves only a client. */
    public Credential issue(String subject, List<String> hosts, Instant expiry) {
        GeneralName[] names = hosts.stream().map(Authority::nameOf).toArray(GeneralName[]::new);
        KeyPurposeId[] purposes = hosts.isEmpty()
                ? new KeyPurposeId[] {KeyPurposeId.id_kp_clientAuth}
                : new KeyPurposeId[] {KeyPurposeId.id_kp_serverAuth, KeyPurposeId.id_kp_clientAuth};
        return sign(own, subject, expiry, certificate -> {
            certificate
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
                    .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
                    .addExtension(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(purposes));
            if (names.length > 0) {
                certificate.addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names));
            }
        });
    }

    private static void mayIssue(X509v3CertificateBuilder certificate) throws IOException {
        certificate
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(true))
                .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign | KeyUsage.cRLSign));
    }

    private static GeneralName nameOf(String host) {
        if (IPAddress.isValid(host)) {
            return new GeneralName(GeneralName.iPAddress, host);
        }
        if (!HOST_NAME.matcher(host).matches()) {
            throw new IllegalArgumentException("'" + host + "' is neither a host name nor an IP address");
        }
        return new GeneralName(GeneralName.dNSName, host);
    }

    /** Without an issuer, the certificate signs itself. */
    private static Credential sign(@Nullable Credential issuer, String subject, Instant expiry, Extensions extensions) {
        X500Principal name = new X500Principal(subject);
        Instant now = Instant.now();
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            KeyPair keys = generator.generateKeyPair();
            X509v3CertificateBuilder draft = new JcaX509v3CertificateBuilder(
                    issuer == null ? name : issuer.certificate().getSubjectX500Principal(),
                    new BigInteger(127, new SecureRandom()).add(BigInteger.ONE),
                    Date.from((expiry.isBefore(now) ? expiry : now).minus(LEEWAY)),
                    Date.from(expiry),
                    name,
                    keys.getPublic());
            JcaX509ExtensionUtils identifiers = new JcaX509ExtensionUtils();
            draft.addExtension(
                            Extension.subjectKeyIdentifier,
                            false,
                            identifiers.createSubjectKeyIdentifier(keys.getPublic()))
                    .addExtension(
                            Extension.authorityKeyIdentifier,
                            false,
                            identifiers.createAuthorityKeyIdentifier(
                                    issuer == null
                                            ? keys.getPublic()
                                            : issuer.certificate().getPublicKey()));
            extensions.addTo(draft);
            PrivateKey signer = issuer == null ? keys.getPrivate() : issuer.key();
            X509Certificate certificate = new JcaX509CertificateConverter()
                    .getCertificate(draft.build(new JcaContentSignerBuilder("SHA256withECDSA").build(signer)));
            return new Credential(keys.getPrivate(), certificate);
        } catch (GeneralSecurityException | OperatorCreationException | IOException e) {
            throw new IllegalStateException("This JVM cannot make a certificate: " + e.getMessage(), e);
        }
    }
}
