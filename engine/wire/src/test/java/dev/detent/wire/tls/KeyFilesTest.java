package dev.detent.wire.tls;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.detent.authority.Authority;
import dev.detent.authority.Credential;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.Provider;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.PKCS8Generator;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.openssl.jcajce.JceOpenSSLPKCS8EncryptorBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeyFilesTest {
    private static final Provider BOUNCY_CASTLE = new BouncyCastleProvider();
    private static final Authority AUTHORITY = Authority.create("CN=Test authority");
    private static final Credential OWN = AUTHORITY.server("CN=own", List.of("localhost"));
    private static final Credential OTHER = AUTHORITY.server("CN=other", List.of("localhost"));

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"RSA", "EC", "Ed25519"})
    void readsEachFormOfKey(String algorithm) throws Exception {
        Credential own = withKeyOf(algorithm);
        List<String> forms = List.of(
                own.keyPem(),
                pem(own.key()), // PKCS#1 or SEC1.
                encrypted(own, PKCS8Generator.AES_256_CBC),
                encrypted(own, PKCS8Generator.DES3_CBC));

        for (String key : forms) {
            assertThat(load(own.certificatePem(), key, "tls.password", "sesame").certificate())
                    .contains(own.certificate());
        }
    }

    @Test
    void readsOneFileWithTextAroundItsBlocksAndWindowsLineEnds() throws IOException {
        String text = "\uFEFFBag Attributes\n" + OWN.keyPem() + "subject=own\n" + OWN.certificatePem()
                + AUTHORITY.own().certificatePem();

        Keys keys = tls("tls.certificate", write("both.pem", text.replace("\n", "\r\n")))
                .refresh();

        assertThat(keys.certificate()).contains(OWN.certificate());
        assertThat(keys.expiry()).contains(OWN.certificate().getNotAfter().toInstant());
    }

    @Test
    void readsKeyAndTrustFromPkcs12() throws Exception {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setKeyEntry("own", OWN.key(), "sesame".toCharArray(), new Certificate[] {
            OWN.certificate(), AUTHORITY.own().certificate()
        });
        String file = folder.resolve("own.p12").toString();
        try (OutputStream out = Files.newOutputStream(Path.of(file))) {
            store.store(out, "sesame".toCharArray());
        }

        Keys keys = tls(
                        "tls.certificate",
                        file,
                        "tls.password.file",
                        write("password", "sesame\n"),
                        "tls.trust",
                        file,
                        "tls.trust-password",
                        "sesame")
                .refresh();

        assertThat(keys.certificate()).contains(OWN.certificate());
        assertThat(keys.authorities()).containsExactly(AUTHORITY.own().certificate());
        assertThatIllegalArgumentException()
                .isThrownBy(tls("tls.certificate", file, "tls.password", "hunter2")::refresh)
                .withMessageContaining("tls.password is not its password")
                .withMessageNotContaining("hunter2");
    }

    @Test
    void namesWhatIsWrong() throws Exception {
        String certificate = OWN.certificatePem();
        assertRefused(certificate, OTHER.keyPem(), "tls.key=", "does not belong");
        assertRefused(certificate, withKeyOf("Ed25519").keyPem(), "tls.key=", "does not belong");
        assertRefused(certificate, certificate, "tls.key=", "no private key");
        assertRefused(certificate, encrypted(OWN, PKCS8Generator.AES_256_CBC), "tls.password is not set");
        assertRefused(certificate.substring(0, 200), OWN.keyPem(), "tls.certificate=", "no END line");
        assertRefused(OWN.keyPem(), OWN.keyPem(), "tls.certificate=", "no certificate");
        assertRefused("", OWN.keyPem(), "tls.certificate=", "neither PEM nor");
    }

    @Test
    void keepsTheOldPairUntilTheNewOneIsWhole() throws IOException {
        Tls tls = tls(
                "tls.certificate", write("own.pem", OWN.certificatePem()), "tls.key", write("own.key", OWN.keyPem()));
        Keys old = tls.refresh();
        assertThat(tls.refresh()).isSameAs(old);

        write("own.pem", OTHER.certificatePem().substring(0, 200));
        assertThat(tls.refresh()).isSameAs(old);
        write("own.pem", OTHER.certificatePem());
        assertThat(tls.refresh()).isSameAs(old);
        Files.delete(folder.resolve("own.key"));
        assertThat(tls.refresh()).isSameAs(old);

        write("own.key", OTHER.keyPem());
        assertThat(tls.refresh().certificate()).contains(OTHER.certificate());
    }

    @Test
    void followsASwapOfLinksAsKubernetesMakesIt() throws IOException {
        OWN.writeBoth(Files.createDirectory(folder.resolve("first")).resolve("tls.pem"));
        OTHER.writeBoth(Files.createDirectory(folder.resolve("second")).resolve("tls.pem"));
        Path data = Files.createSymbolicLink(folder.resolve("..data"), Path.of("first"));
        Tls tls = tls(
                "tls.certificate",
                Files.createSymbolicLink(folder.resolve("tls.pem"), Path.of("..data/tls.pem"))
                        .toString());
        assertThat(tls.refresh().certificate()).contains(OWN.certificate());

        Files.move(Files.createSymbolicLink(folder.resolve("..next"), Path.of("second")), data, ATOMIC_MOVE);

        assertThat(tls.refresh().certificate()).contains(OTHER.certificate());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CN=mq1           | CN=mq1,O=Bank           | true
            o=BANK; CN=mq*   | CN=mq1,OU=Links,O=Bank  | true
            CN=*.example.com | CN=mq.example.com       | true
            CN=mq            | CN=mq1                  | false
            CN=mq1,O=Bank    | CN=mq1                  | false
            O=Bank           | CN=x\\,O\\=Bank,O=Other | false
            CN=*             | ''                      | false
            """)
    void aPeerMustHaveEachPartOfThePattern(String pattern, String subject, boolean matches) {
        assertThat(SubjectPattern.of(pattern).matches(subject)).isEqualTo(matches);
    }

    private void assertRefused(String certificate, String key, String... words) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> load(certificate, key, "tls.password", ""))
                .withMessageContainingAll(words);
    }

    private Keys load(String certificate, String key, String name, String value) throws IOException {
        return tls("tls.certificate", write("own.pem", certificate), "tls.key", write("own.key", key), name, value)
                .refresh();
    }

    private String write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private static Tls tls(String... namesAndValues) {
        Map<String, String> given = new HashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            given.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        return new Tls(Settings.of(given, "the test"));
    }

    private static Credential withKeyOf(String algorithm) throws Exception {
        KeyPair keys = KeyPairGenerator.getInstance(algorithm).generateKeyPair();
        X509Certificate like = OWN.certificate();
        var draft = new JcaX509v3CertificateBuilder(
                AUTHORITY.own().certificate(),
                BigInteger.ONE,
                like.getNotBefore(),
                like.getNotAfter(),
                like.getSubjectX500Principal(),
                keys.getPublic());
        return new Credential(
                keys.getPrivate(),
                new JcaX509CertificateConverter()
                        .getCertificate(draft.build(new JcaContentSignerBuilder("SHA256withECDSA")
                                .build(AUTHORITY.own().key()))));
    }

    private static String encrypted(Credential own, ASN1ObjectIdentifier cipher) throws Exception {
        return pem(new JcaPKCS8Generator(
                own.key(),
                new JceOpenSSLPKCS8EncryptorBuilder(cipher)
                        .setProvider(BOUNCY_CASTLE)
                        .setPassword("sesame".toCharArray())
                        .build()));
    }

    private static String pem(Object value) throws IOException {
        StringWriter text = new StringWriter();
        try (JcaPEMWriter writer = new JcaPEMWriter(text)) {
            writer.writeObject(value);
        }
        return text.toString();
    }
}
