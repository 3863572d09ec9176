package dev.detent.server.cli;

import dev.detent.logging.Logging;
import dev.detent.server.Server;
import dev.detent.server.cli.access.DataFolder;
import dev.detent.wire.settings.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The launcher has the JVM archive the classes that this loads. */
@Command(name = "rehearse", hidden = true, description = "Run an engine and the usual commands once.")
final class RehearseCommand implements Callable<Integer> {
    private static final Map<String, String> SMALL =
            Map.of("port", "0", "http.port", "0", "store.segment-size", "64KiB");
    private static final List<String> COMMANDS = List.of(
            "queue define q",
            "send -q q text",
            "browse -q q",
            "receive -q q",
            "status",
            "status --json",
            "diagnose",
            "dump");

    @Parameters(paramLabel = "DIR", description = "A new data folder.")
    private Path data = DataFolder.DEFAULT;

    @Override
    public Integer call() {
        Server server = DataFolder.start(data, Logging.follow(() -> Settings.of(SMALL, "the rehearsal")));
        try (server) {
            for (String words : COMMANDS) {
                int code = Main.execute(Stream.concat(Stream.of(words.split(" ")), Stream.of("--data=" + data))
                        .toArray(String[]::new));
                if (code != Exit.DONE.code) {
                    return code;
                }
            }
        }
        return Main.execute("demo");
    }
}
