package dev.detent.server.cli.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import dev.detent.server.RunningEngine;
import dev.detent.server.api.Api;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.json.JsonInput;
import dev.detent.wire.tls.Tls;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import javax.net.ssl.HttpsURLConnection;

/** Trades a local engine's admin token for a one-time code. It asks over HTTP, where a standby answers for itself. */
public final class SignInCodes {
    private static final int PATIENCE_MILLIS = 60_000;

    private SignInCodes() {}

    public static String fetch(RunningEngine engine, Path data) {
        if (engine.httpUrl().isEmpty()) {
            throw new Failure(Exit.FAILED, "The engine has no console, since its http.port is 0.");
        }
        try {
            return ask(engine, data);
        } catch (IOException e) {
            // The JDK's client may lose the alert with which a port refuses it.
            String advice = engine.httpUrl().startsWith("https:")
                    ? " This command shows no certificate, so the engine's http.client-auth must be optional or off."
                    : "";
            throw new Failure(
                    Exit.UNREACHABLE,
                    "Cannot get a link from " + engine.httpUrl() + ": " + Failure.clause(e) + "." + advice);
        }
    }

    private static String ask(RunningEngine engine, Path data) throws IOException {
        URI route = URI.create(engine.httpUrl() + Api.ROOT + "sign-in-codes");
        HttpURLConnection http = (HttpURLConnection) route.toURL().openConnection(Proxy.NO_PROXY);
        if (http instanceof HttpsURLConnection https) {
            https.setSSLSocketFactory(
                    new Tls(RunningEngine.trustIn(data)).refresh().socketFactory());
        }
        http.setConnectTimeout(PATIENCE_MILLIS);
        http.setReadTimeout(PATIENCE_MILLIS);
        http.setDoOutput(true);
        http.setRequestProperty("Authorization", "Bearer " + engine.token());
        http.setRequestProperty("Content-Type", "application/json");
        try {
            http.getOutputStream().write("{}".getBytes(UTF_8));
            return JsonInput.read(new JsonFactory(), "The answer", http.getInputStream(), SignInCodes::codeIn);
        } finally {
            http.disconnect();
        }
    }

    private static String codeIn(JsonInput in) throws IOException {
        in.advance();
        for (String member = in.nextMember(); member != null; member = in.nextMember()) {
            if (member.equals("code")) {
                return in.text();
            }
        }
        throw new IllegalArgumentException("it has no code");
    }
}
