package dev.detent.server.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.detent.server.json.JsonOutput;
import dev.detent.wire.admin.Quantities;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option {@code --json}, with which a command's whole output is one JSON value. */
public final class JsonOption {
    /** Gives the elements of an array, and then null. */
    public interface Elements {
        @Nullable
        Object next() throws JMSException;
    }

    /** Loaded only by the commands that need it. */
    private static final class Encoding {
        /** In ASCII, a name or a message cannot give orders to a terminal. */
        static final JsonFactory JSON = new JsonFactoryBuilder()
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .build();
    }

    @Option(names = "--json", description = "Print JSON, and nothing else.")
    private boolean wanted;

    public boolean isWanted() {
        return wanted;
    }

    /** Prints an admin command's rows: whole as JSON, or else some of their columns as a table. */
    public void printOrTabulate(List<String> columns, List<Map<String, String>> rows) {
        Output.line(wanted ? encode(rows(rows)) : Table.of(columns, rows));
    }

    /** Prints maps, lists, numbers, booleans and null as such, bytes in Base64, and anything else as its text. */
    public void print(Object value) {
        Output.line(encode(value));
    }

    /** Prints an array as it is read, an element to a line. */
    public void printEach(Elements elements, long most) throws JMSException {
        Object element = elements.next();
        Output.line("[");
        for (long count = 1; element != null; count++) {
            String text = encode(element);
            element = count < most ? elements.next() : null;
            Output.line(element == null ? text : text + ",");
        }
        Output.line("]");
    }

    /** An object whose members stay in order, from names and values in turn. */
    public static Map<String, @Nullable Object> object(@Nullable Object... namesAndValues) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            members.put(String.valueOf(namesAndValues[i]), namesAndValues[i + 1]);
        }
        return members;
    }

    /** An admin command's row, with its quantities as numbers. */
    public static Map<String, @Nullable Object> row(Map<String, String> row) {
        return Quantities.typed(row);
    }

    public static List<?> rows(List<Map<String, String>> rows) {
        return Quantities.typed(rows);
    }

    private static String encode(Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = Encoding.JSON.createGenerator(text)) {
            JsonOutput.write(value, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
