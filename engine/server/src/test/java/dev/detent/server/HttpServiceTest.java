package dev.detent.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.it.fixtures.Ports;
import dev.detent.server.cli.monitoring.SignInCodes;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.settings.Settings;
import dev.detent.wire.tls.Tls;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;
import org.junit.jupiter.api.Test;

/** The HTTP port as a server puts it together. */
class HttpServiceTest extends TlsFixture {
    @Test
    void servesTheConsoleAndACodeForItsLink() throws IOException {
        int port = Ports.reserve();
        Server server = startPlain("a", "http.port=" + port);

        assertThat(server.access().httpUrl()).isEqualTo("http://127.0.0.1:" + port);
        assertThat(open(server, "/").getInputStream()).asString(UTF_8).contains("<script");
        assertThat(codeOf("a")).matches("[\\w-]{43}");
    }

    @Test
    void aCodeComesOverTlsThoughTheCertificateLacksTheLocalAddress() throws IOException {
        start("a", AUTHORITY.server("CN=a", List.of("a.example")), "http.port=" + Ports.reserve());

        assertThat(codeOf("a")).matches("[\\w-]{43}");
    }

    @Test
    void thereIsNoCodeWithoutAPort() throws IOException {
        startPlain("a");

        assertThatThrownBy(() -> codeOf("a")).hasMessageContaining("http.port is 0");
    }

    @Test
    void aClientCertificateNamesTheCallerAndGrantsNothingByItself() throws IOException {
        Server server = start("a", "http.port=" + Ports.reserve(), "http.client-auth=optional");
        String own = "tls.certificate=" + AUTHORITY.client("CN=robot").writeBoth(folder.resolve("robot.pem"));

        assertThat(open(server, "/api/v1/session", own).getInputStream())
                .asString(UTF_8)
                .contains("\"user\":\"CN=robot\"");
        assertThat(open(server, "/api/v1/engine", own).getResponseCode()).isEqualTo(403);
        assertThat(open(server, "/api/v1/session").getResponseCode()).isEqualTo(401);
    }

    @Test
    void aSessionThatBeganWithACertificateIsNothingWithoutIt() throws IOException {
        Server server = start("a", "http.port=" + Ports.reserve(), "http.client-auth=optional");
        server.engine()
                .administrator()
                .execute(new AdminCommand(
                        AdminCommand.Verb.SET,
                        AdminCommand.Subject.AUTHREC,
                        "",
                        Map.of("OBJTYPE", "QMGR", "SUBJECT", "CN=robot", "AUTHADD", "ADMIN")));
        String own = "tls.certificate=" + AUTHORITY.client("CN=robot").writeBoth(folder.resolve("robot.pem"));
        HttpURLConnection signIn = open(server, "/api/v1/session", own);
        signIn.setDoOutput(true);
        signIn.setRequestProperty("Content-Type", "application/json");
        signIn.getOutputStream().write("{\"user\":\"\",\"password\":\"\"}".getBytes(UTF_8));
        String session = new String(signIn.getInputStream().readAllBytes(), UTF_8)
                .replaceAll("(?s).*\"(session\\.[\\w-]+).*", "Bearer $1");

        HttpURLConnection with = open(server, "/api/v1/engine", own);
        HttpURLConnection without = open(server, "/api/v1/engine");
        List.of(with, without).forEach(http -> http.setRequestProperty("Authorization", session));
        assertThat(with.getResponseCode()).isEqualTo(200);
        assertThat(without.getResponseCode()).isEqualTo(401);
    }

    private String codeOf(String engine) throws IOException {
        Path data = folder.resolve(engine);
        return SignInCodes.fetch(RunningEngine.read(data), data);
    }

    private HttpURLConnection open(Server server, String path, String... settings) throws IOException {
        HttpURLConnection http = (HttpURLConnection)
                URI.create(server.access().httpUrl() + path).toURL().openConnection(Proxy.NO_PROXY);
        if (http instanceof HttpsURLConnection https) {
            Settings own =
                    Settings.of(pairs(settings), "the test").over(Settings.of(pairs("tls.trust=" + trust), "the test"));
            https.setSSLSocketFactory(new Tls(own).refresh().socketFactory());
        }
        http.setReadTimeout(60_000);
        keep(http::disconnect);
        return http;
    }
}
