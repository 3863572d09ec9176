package dev.detent.server.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** A parser's tokens, each checked for its type as it is taken. */
public final class JsonInput {
    /** Says what is wrong with the current token by throwing an {@link IllegalArgumentException}. */
    public interface Reading<T> {
        T read(JsonInput in) throws IOException;
    }

    private static final String CUT_SHORT = "it is cut short";

    private final JsonParser parser;

    private JsonInput(JsonParser parser) {
        this.parser = parser;
    }

    /** Closes the stream. Any fault in the text becomes a {@link BadFileException} with its line and column. */
    public static <T> T read(JsonFactory dialect, String name, InputStream stream, Reading<T> reading)
            throws IOException {
        try (stream;
                JsonParser parser = dialect.createParser(stream)) {
            try {
                return reading.read(new JsonInput(parser));
            } catch (JsonEOFException e) {
                throw fault(name, parser.currentLocation(), CUT_SHORT);
            } catch (JsonProcessingException e) {
                JsonLocation place = e.getLocation() != null ? e.getLocation() : parser.currentLocation();
                throw fault(name, place, plain(e));
            } catch (IllegalArgumentException e) {
                throw fault(name, parser.currentTokenLocation(), String.valueOf(e.getMessage()));
            }
        } catch (CharConversionException e) {
            throw new BadFileException(name + " is not text");
        }
    }

    /** Leaves out the library's advice to programmers. */
    private static String plain(JsonProcessingException e) {
        String message = String.valueOf(e.getOriginalMessage());
        return message.startsWith("Unexpected end-of-input")
                ? CUT_SHORT
                : message.replaceFirst("(?s)( \\((for |not recognized|start marker)|: enable `).*", "");
    }

    private static BadFileException fault(String name, JsonLocation place, String cause) {
        return new BadFileException(
                name + ", line " + place.getLineNr() + ", column " + Math.max(1, place.getColumnNr()) + ": " + cause);
    }

    public JsonParser parser() {
        return parser;
    }

    /** Returns false at the end of the file. */
    public boolean advance() throws IOException {
        return parser.nextToken() != null;
    }

    public boolean isAt(JsonToken token) {
        return parser.hasToken(token);
    }

    public void expect(JsonToken token, String what) {
        if (!isAt(token)) {
            throw new IllegalArgumentException("expected " + what);
        }
    }

    /** Moves to the value of an object's next member, and returns its name, or null at the object's end. */
    public @Nullable String nextMember() throws IOException {
        String name = parser.nextFieldName();
        if (name != null) {
            parser.nextToken();
        }
        return name;
    }

    /** Returns false at the array's end. */
    public boolean nextElement() throws IOException {
        return parser.nextToken() != JsonToken.END_ARRAY;
    }

    public String text() throws IOException {
        expect(JsonToken.VALUE_STRING, "a string");
        return parser.getText();
    }

    public boolean flag() {
        if (!isAt(JsonToken.VALUE_TRUE)) {
            expect(JsonToken.VALUE_FALSE, "true or false");
        }
        return isAt(JsonToken.VALUE_TRUE);
    }

    public long number(long least, long most) throws IOException {
        if (!isAt(JsonToken.VALUE_NUMBER_INT) || parser.getLongValue() < least || parser.getLongValue() > most) {
            throw new IllegalArgumentException("expected a whole number from " + least + " to " + most);
        }
        return parser.getLongValue();
    }
}
