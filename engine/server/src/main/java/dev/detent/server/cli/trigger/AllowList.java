package dev.detent.server.cli.trigger;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.detent.server.json.BadFileException;
import dev.detent.server.json.JsonInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * All that a monitor can start.
 *
 * @param commands by {@code APPLICID}: a program's absolute path, then its arguments
 */
public record AllowList(Map<String, List<String>> commands) {
    private static final String EXAMPLE = "[\"/opt/billing/run\", \"--once\"]";

    private static final JsonFactory JSON = new JsonFactoryBuilder()
            .enable(JsonReadFeature.ALLOW_YAML_COMMENTS)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxDocumentLength(1 << 20).build())
            .build();

    /** Refuses the whole list if any entry is wrong. */
    public static AllowList read(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new BadFileException(file + " is a folder");
        }
        if (isWritableByAll(file)) {
            throw new BadFileException("Anyone can change the allow-list " + file + ". Use chmod o-w");
        }
        return JsonInput.read(JSON, file.toString(), Files.newInputStream(file), AllowList::readEntries);
    }

    private static AllowList readEntries(JsonInput in) throws IOException {
        in.advance();
        in.expect(JsonToken.START_OBJECT, "an object, such as {\"billing\": " + EXAMPLE + "}");
        Map<String, List<String>> commands = new LinkedHashMap<>();
        for (String name = in.nextMember(); name != null; name = in.nextMember()) {
            if (name.isBlank()) {
                throw new IllegalArgumentException("an entry needs a name, which is a process's APPLICID");
            }
            commands.put(name, readCommand(in));
        }
        if (commands.isEmpty()) {
            throw new IllegalArgumentException("the list has no program");
        }
        if (in.advance()) {
            throw new IllegalArgumentException("something follows the list");
        }
        return new AllowList(Collections.unmodifiableMap(commands));
    }

    private static List<String> readCommand(JsonInput in) throws IOException {
        if (!in.isAt(JsonToken.START_ARRAY) || !in.nextElement()) {
            throw new IllegalArgumentException("expected a program and its arguments, such as " + EXAMPLE);
        }
        checkProgram(Path.of(in.text()));
        List<String> command = new ArrayList<>();
        do {
            if (in.text().indexOf('\0') >= 0) {
                throw new IllegalArgumentException("an argument cannot hold a null character");
            }
            command.add(in.text());
        } while (in.nextElement());
        return List.copyOf(command);
    }

    private static void checkProgram(Path program) throws IOException {
        if (!program.isAbsolute()) {
            throw new IllegalArgumentException(program + " is not an absolute path");
        }
        if (!Files.isRegularFile(program) || !Files.isExecutable(program)) {
            throw new IllegalArgumentException(program + " is not an executable file"
                    + (program.toString().contains(" ") ? ". Give each argument a string of its own" : ""));
        }
        if (isWritableByAll(program)) {
            throw new IllegalArgumentException("anyone can change " + program + ". Use chmod o-w");
        }
    }

    private static boolean isWritableByAll(Path file) throws IOException {
        return Files.getPosixFilePermissions(file).contains(PosixFilePermission.OTHERS_WRITE);
    }
}
