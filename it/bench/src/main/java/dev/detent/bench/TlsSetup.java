package dev.detent.bench;

import dev.detent.authority.Authority;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Whether Detent's engines and clients use TLS.
 *
 * @param settings for each engine
 * @param cipher for each sender channel
 * @param urlOption for each client, or empty
 */
record TlsSetup(List<String> settings, String cipher, String urlOption) {
    static final TlsSetup NONE = new TlsSetup(List.of(), "", "");

    static TlsSetup create(Path folder) throws IOException {
        Authority authority = Authority.create("CN=Benchmark");
        String trust = "tls.trust=" + authority.own().writeCertificate(folder.resolve("authority.pem"));
        Path own = authority.server("CN=Engine", List.of("127.0.0.1")).writeBoth(folder.resolve("engine.pem"));
        return new TlsSetup(List.of("tls.certificate=" + own, trust, "store.create=true"), "ANY", trust);
    }

    /** From a plain URL that has an option already. */
    String url(String plain) {
        return urlOption.isEmpty() ? plain : plain.replace("detent://", "detents://") + "&" + urlOption;
    }
}
