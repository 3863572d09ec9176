package dev.detent.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateEncodingException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/**
 * The addresses and admin token that a server leaves in its data folder, on a line each. A killed server leaves the
 * file behind, so it proves nothing until an engine has accepted the token.
 *
 * @param httpUrl without a path; empty if the HTTP port is off
 */
public record RunningEngine(String url, String token, String httpUrl) {
    private static final String FILE = "admin-token";

    /** Holds the file's place while the engine is stopped, in case the disk fills meanwhile. */
    private static final String ROOM_FILE = "admin-room";

    /** It outlives the engine, so that a command which lasts can come back after a restart. */
    private static final String TRUST_FILE = "admin-trust.pem";

    /** Fails with {@link java.nio.file.NoSuchFileException} if no server has the folder. */
    public static RunningEngine read(Path data) throws IOException {
        Path file = data.resolve(FILE);
        List<String> lines = Files.readAllLines(file);
        if (lines.size() != 3) {
            throw new IOException(file + " does not hold an address and a token");
        }
        return new RunningEngine(lines.get(0), lines.get(1), lines.get(2)).in(data);
    }

    /** The settings of a client that trusts the certificate for which the folder vouches. */
    public static Settings trustIn(Path data) {
        return Settings.of(
                Map.of(
                        Registry.TLS_PINNED.name(),
                        "true",
                        Registry.TLS_TRUST.name(),
                        data.resolve(TRUST_FILE).toString()),
                "the data folder");
    }

    /** The URL with one more {@code NAME=VALUE}. */
    public String urlWith(String option) {
        return url + (url.contains("?") ? "&" : "?") + option;
    }

    /** With TLS, the folder vouches for the engine's certificate, which need not name this address. */
    RunningEngine in(Path data) {
        if (!url.startsWith("detents:")) {
            return this;
        }
        String file = URLEncoder.encode(
                        data.toAbsolutePath().resolve(TRUST_FILE).toString(), UTF_8)
                .replace("+", "%20");
        return new RunningEngine(
                urlWith(Registry.TLS_PINNED.name() + "=true&" + Registry.TLS_TRUST.name() + "=" + file),
                token,
                httpUrl);
    }

    static void writeTrust(Path data, List<X509Certificate> certificates) throws IOException {
        List<String> lines = new ArrayList<>();
        try {
            for (X509Certificate certificate : certificates) {
                lines.add("-----BEGIN CERTIFICATE-----");
                lines.add(Base64.getMimeEncoder().encodeToString(certificate.getEncoded()));
                lines.add("-----END CERTIFICATE-----");
            }
        } catch (CertificateEncodingException e) {
            throw new IOException(e);
        }
        Path file = data.resolve(TRUST_FILE);
        // On a full disk, the last start's file will do if nothing has changed.
        String text = String.join("\n", lines) + "\n";
        if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), text.getBytes(UTF_8))) {
            replace(file, text);
        }
    }

    static void remove(Path data) throws IOException {
        if (Files.deleteIfExists(data.resolve(FILE))) {
            try {
                replace(data.resolve(ROOM_FILE), "This keeps room for " + FILE + " on a full disk.\n");
            } catch (IOException e) {
                // Another program has taken the room already. The next start says so if it finds none.
            }
        }
    }

    void write(Path data) throws IOException {
        // On a full disk, what the last server left has the only room there is.
        Files.deleteIfExists(data.resolve(FILE));
        Files.deleteIfExists(data.resolve(ROOM_FILE));
        replace(data.resolve(FILE), url + "\n" + token + "\n" + httpUrl + "\n");
    }

    private static void replace(Path file, String text) throws IOException {
        Path draft =
                Files.createTempFile(file.toAbsolutePath().getParent(), FILE, null); // Readable by its owner alone.
        try {
            Files.writeString(draft, text);
            Files.move(draft, file, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    @Override
    public String toString() {
        return url; // The token is a secret.
    }
}
