package dev.detent.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A response, and the values in its JSON. A path is names and indexes with dots between them. */
record Answer(HttpResponse<byte[]> response) {
    private static final JsonFactory JSON = new JsonFactory();

    Answer ok() {
        assertThat(response.statusCode()).as(this::toString).isEqualTo(200);
        return this;
    }

    Answer failed(int status, String code) {
        assertThat(response.statusCode()).as(this::toString).isEqualTo(status);
        assertThat(at("code")).isEqualTo(code);
        assertThat(text("message")).isNotBlank();
        return this;
    }

    String header(String name) {
        return response.headers().firstValue(name).orElse(null);
    }

    String text(String path) {
        return (String) at(path);
    }

    @SuppressWarnings("unchecked")
    Map<String, Object> object(String path) {
        return (Map<String, Object>) at(path);
    }

    /** One member of each object in an array. */
    List<Object> each(String path, String member) {
        return ((List<?>) at(path))
                .stream()
                        .<Object>map(object -> ((Map<?, ?>) object).get(member))
                        .toList();
    }

    Object at(String path) {
        try (JsonParser in = JSON.createParser(response.body())) {
            in.nextToken();
            Object value = read(in);
            for (String step : path.isEmpty() ? new String[0] : path.split("\\.", -1)) {
                value = value instanceof List<?> list
                        ? list.get(Integer.parseInt(step))
                        : ((Map<?, ?>) value).get(step);
            }
            return value;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Object read(JsonParser in) throws IOException {
        return switch (in.currentToken()) {
            case START_OBJECT -> {
                Map<String, Object> members = new LinkedHashMap<>();
                for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
                    in.nextToken();
                    members.put(name, read(in));
                }
                yield members;
            }
            case START_ARRAY -> {
                List<Object> elements = new ArrayList<>();
                while (in.nextToken() != JsonToken.END_ARRAY) {
                    elements.add(read(in));
                }
                yield elements;
            }
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> in.getNumberValue();
            case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
            case VALUE_NULL -> null;
            default -> in.getText();
        };
    }

    @Override
    public String toString() {
        return new String(response.body(), UTF_8);
    }
}
