package dev.detent.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.detent.server.http.Problem;
import dev.detent.server.http.Request;
import dev.detent.server.json.JsonInput;
import dev.detent.wire.Id;
import dev.detent.wire.Names;
import dev.detent.wire.admin.Form;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A request's query, or the members of its body. A misspelt one is refused, since it might have narrowed a change. */
final class Parameters {
    private static final JsonFactory JSON = new JsonFactoryBuilder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build();

    private static final int MAX_MEMBERS = 500;

    // A name is in one of these. Numbers and booleans are kept as they are spelt.
    private final Map<String, String> texts = new HashMap<>();
    private final Map<String, List<String>> lists = new HashMap<>();
    private final Map<String, Map<String, String>> objects = new HashMap<>();

    private Parameters() {}

    static Parameters inQuery(Request request, String... known) {
        Parameters given = new Parameters();
        Map<String, List<String>> query;
        try {
            query = new QueryStringDecoder(request.uri(), UTF_8, true, MAX_MEMBERS, true).parameters();
        } catch (IllegalArgumentException e) {
            throw Problem.invalid("The query has a % that two hex digits do not follow");
        }
        query.forEach((name, values) -> {
            checkKnown(name, known);
            if (values.size() > 1) {
                throw Problem.invalid(name + " is given twice");
            }
            given.texts.put(name, values.get(0));
        });
        return given;
    }

    static Parameters inBody(Request request, String... known) {
        return readBody(request, in -> {
            Parameters given = new Parameters();
            for (String name = in.nextMember(); name != null; name = in.nextMember()) {
                checkKnown(name, known);
                given.take(name, in);
            }
            return given;
        });
    }

    /** The reading starts inside the body's one object, and goes to the end of that. */
    static <T> T readBody(Request request, JsonInput.Reading<T> reading) {
        inQuery(request);
        try {
            return JsonInput.read(JSON, "The request", new ByteArrayInputStream(request.body()), in -> {
                in.advance();
                in.expect(JsonToken.START_OBJECT, "an object");
                T value = reading.read(in);
                if (in.advance()) {
                    throw new IllegalArgumentException("something follows the object");
                }
                return value;
            });
        } catch (IOException e) {
            throw Problem.invalid(String.valueOf(e.getMessage()));
        }
    }

    boolean has(String name) {
        return texts.containsKey(name) || lists.containsKey(name) || objects.containsKey(name);
    }

    /** Returns which of them is given. */
    String oneOf(String... names) {
        List<String> given = Stream.of(names).filter(this::has).toList();
        if (given.size() != 1) {
            throw Problem.invalid("Give exactly one of " + String.join(", ", names));
        }
        return given.get(0);
    }

    String text(String name) {
        return valueIn(texts, name, "a string");
    }

    String text(String name, String otherwise) {
        return has(name) ? text(name) : otherwise;
    }

    List<String> texts(String name) {
        return valueIn(lists, name, "an array");
    }

    Map<String, String> attributes(String name) {
        return has(name) ? valueIn(objects, name, "an object") : Map.of();
    }

    boolean flag(String name, boolean otherwise) {
        return switch (text(name, Boolean.toString(otherwise))) {
            case "true" -> true;
            case "false" -> false;
            default -> throw Problem.invalid(name + " must be true or false");
        };
    }

    long number(String name, long least, long most, long otherwise) {
        try {
            long number = Long.parseLong(text(name, Long.toString(otherwise)));
            if (number >= least && number <= most) {
                return number;
            }
        } catch (NumberFormatException e) {
            // Refused below.
        }
        throw Problem.invalid(name + " must be a whole number from " + least + " to " + most);
    }

    <E extends Enum<E>> E constant(String name, E[] choices) {
        String given = text(name);
        return Stream.of(choices)
                .filter(choice -> choice.name().equals(given))
                .findFirst()
                .orElseThrow(() -> Problem.invalid(name + " must be one of " + List.of(choices)));
    }

    /** Returns the text, which is then safe to quote in a selector. */
    static String checkedId(String text) {
        if (Id.parse(text) == null) {
            throw Problem.invalid("A message ID is ID: and 48 lower-case hex digits");
        }
        return text;
    }

    private <T> T valueIn(Map<String, T> values, String name, String form) {
        T value = values.get(name);
        if (value == null) {
            throw Problem.invalid(name + (has(name) ? " must be " + form : " is missing"));
        }
        return value;
    }

    private void take(String name, JsonInput in) throws IOException {
        if (in.isAt(JsonToken.START_ARRAY)) {
            List<String> elements = new ArrayList<>();
            while (in.nextElement()) {
                checkRoom(elements.size());
                elements.add(in.text());
            }
            lists.put(name, elements);
        } else if (in.isAt(JsonToken.START_OBJECT)) {
            Map<String, String> members = new LinkedHashMap<>();
            for (String key = in.nextMember(); key != null; key = in.nextMember()) {
                checkRoom(members.size());
                members.put(key, !in.parser().currentToken().isBoolean() ? scalar(in) : in.flag() ? Form.YES : Form.NO);
            }
            objects.put(name, members);
        } else if (!in.isAt(JsonToken.VALUE_NULL)) {
            texts.put(name, scalar(in));
        }
    }

    private static String scalar(JsonInput in) throws IOException {
        if (!in.isAt(JsonToken.VALUE_NUMBER_INT) && !in.parser().currentToken().isBoolean()) {
            in.expect(JsonToken.VALUE_STRING, "a string, a whole number or a boolean");
        }
        return in.parser().getText();
    }

    private static void checkRoom(int size) {
        if (size == MAX_MEMBERS) {
            throw new IllegalArgumentException("an array or object may have " + MAX_MEMBERS + " members");
        }
    }

    private static void checkKnown(String name, String[] known) {
        if (!List.of(known).contains(name)) {
            throw Problem.invalid("This takes " + (known.length == 0 ? "nothing" : String.join(", ", known))
                    + ", and not " + Names.cut(name, 64));
        }
    }
}
