import com.fasterxml.jackson.databind.ObjectMapper;
import dev.detent.spring.Property;
import java.io.File;
import java.io.IOException;
import java.util.Map;

/** Writes the file from which an IDE completes and explains the starter's properties. */
public class Metadata {
    public static void main(String[] arguments) throws IOException {
        new ObjectMapper()
                .writerWithDefaultPrettyPrinter()
                .writeValue(new File(arguments[0]), Map.of("properties", Property.all()));
    }
}
