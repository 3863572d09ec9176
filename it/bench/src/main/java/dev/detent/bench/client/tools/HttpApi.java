package dev.detent.bench.client.tools;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.detent.bench.client.flow.Route;
import dev.detent.bench.client.flow.Sender;
import dev.detent.bench.client.message.Texts;
import dev.detent.bench.client.round.Round;
import dev.detent.bench.client.round.Shape;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.Callable;

/** Detent's HTTP API, over connections that are kept alive. */
public final class HttpApi {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final EngineFolder engine;

    HttpApi() {
        try {
            engine = EngineFolder.read();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Sender sender(Round round, Route route) {
        HttpApi api = new HttpApi();
        Texts texts = new Texts(route.size());
        return body -> api.post("messages", Map.of("queue", route.name(), "text", texts.text(body)));
    }

    /** The pages have no bodies. */
    public static Callable<Integer> browse(Round round, Shape shape) {
        HttpApi api = new HttpApi();
        String first = "messages?limit=500&queue=" + round.destination();
        return () -> {
            JsonNode page = api.get(first);
            int seen = page.path("messages").size();
            while (page.hasNonNull("cursor")) {
                page = api.get(first + "&cursor=" + page.path("cursor").asText());
                seen += page.path("messages").size();
            }
            return seen;
        };
    }

    JsonNode get(String route) {
        try {
            return answer(open(route));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void post(String route, Map<String, String> members) {
        try {
            HttpURLConnection request = open(route);
            request.setDoOutput(true);
            request.setRequestProperty("Content-Type", "application/json");
            try (OutputStream out = request.getOutputStream()) {
                JSON.writeValue(out, members);
            }
            answer(request);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private HttpURLConnection open(String route) throws IOException {
        HttpURLConnection request = (HttpURLConnection)
                URI.create(engine.httpUrl()).resolve("/api/v1/" + route).toURL().openConnection(Proxy.NO_PROXY);
        request.setRequestProperty("Authorization", "Bearer " + engine.token());
        request.setReadTimeout((int) Round.PATIENCE.toMillis());
        return request;
    }

    private static JsonNode answer(HttpURLConnection request) throws IOException {
        try (InputStream in = request.getInputStream()) {
            return JSON.readTree(in.readAllBytes());
        }
    }
}
