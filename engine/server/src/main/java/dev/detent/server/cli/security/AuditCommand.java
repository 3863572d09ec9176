package dev.detent.server.cli.security;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.detent.runtime.audit.AuditFiles;
import dev.detent.server.cli.Converters;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.JsonOption;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Table;
import dev.detent.server.cli.access.DataFolder;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "audit",
        description = {
            "Show the latest entries of the audit log, oldest first.",
            "It reads the files, so run it as the engine's user. The engine may be stopped."
        })
public final class AuditCommand implements Callable<Integer> {
    private static final List<String> COLUMNS =
            List.of("TIME", "KIND", "WHO", "FROM", "VIA", "COUNT", "OUTCOME", "WHAT");
    private static final int MAX_COUNT = 100_000;

    @Option(names = "--data", paramLabel = "DIR", description = "The engine's data folder. Default: ./data")
    private Path data = DataFolder.DEFAULT;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "A setting, such as audit.folder=DIR. Repeatable.")
    private Map<String, String> set = new LinkedHashMap<>();

    @Option(
            names = "--count",
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "How many, up to " + MAX_COUNT + ". Default: 100")
    private long count = 100;

    @Option(names = "--kind", paramLabel = "KIND", description = "Only change, refusal or view.")
    private @Nullable String kind;

    @Mixin
    private JsonOption json = new JsonOption();

    @Override
    public Integer call() throws IOException {
        if (count > MAX_COUNT) {
            throw new Failure(Exit.USAGE, "--count may be up to " + MAX_COUNT + ". For more, read the files.");
        }
        AuditFiles files = AuditFiles.of(data, Settings.load(set, "the command line", data))
                .orElseThrow();
        List<String> lines = kind == null ? files.latest((int) count) : files.latest((int) count, kind);
        if (!Files.isDirectory(files.folder()) && !Files.isDirectory(data)) {
            throw new Failure(
                    Exit.UNREACHABLE,
                    "There is no audit log in " + files.folder().toAbsolutePath()
                            + ". Name the data folder with --data.");
        }
        List<Map<String, Object>> entries = new ArrayList<>();
        JsonFactory parsers = new JsonFactory();
        for (String line : lines) {
            entries.add(parse(parsers, line));
        }
        if (json.isWanted()) {
            json.print(entries);
        } else {
            Output.line(
                    Table.of(COLUMNS, entries.stream().map(AuditCommand::row).toList()));
        }
        return Exit.DONE.code;
    }

    private static Map<String, Object> parse(JsonFactory parsers, String line) throws IOException {
        Map<String, Object> entry = new LinkedHashMap<>();
        try (JsonParser in = parsers.createParser(line)) {
            in.nextToken();
            for (String key; (key = in.nextFieldName()) != null; ) {
                entry.put(key, in.nextToken() == JsonToken.VALUE_NUMBER_INT ? in.getNumberValue() : in.getText());
            }
        }
        return entry;
    }

    private static Map<String, String> row(Map<String, Object> entry) {
        Map<String, String> row = new LinkedHashMap<>();
        entry.forEach((key, value) -> row.put(key.toUpperCase(Locale.ROOT), value.toString()));
        String reason = row.getOrDefault("REASON", "");
        if (!reason.isEmpty()) {
            row.merge("WHAT", reason, (what, why) -> what.isEmpty() ? why : what + ": " + why);
        }
        return row;
    }
}
