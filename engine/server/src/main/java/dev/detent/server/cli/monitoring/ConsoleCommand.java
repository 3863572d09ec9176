package dev.detent.server.cli.monitoring;

import dev.detent.logging.Logging;
import dev.detent.server.RunningEngine;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.access.DataFolder;
import java.net.URI;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "console",
        description = {
            "Print a link that signs a browser in to the web console.",
            "It works once, within five minutes, and gives all the rights of the admin token."
        },
        footer = {"%nExample:", "  detent console --base http://localhost:8080/"})
public final class ConsoleCommand implements Runnable {
    @Option(names = "--data", paramLabel = "DIR", description = "The engine's data folder. Default: ./data")
    private Path data = DataFolder.DEFAULT;

    @Option(
            names = "--base",
            paramLabel = "URL",
            description = "Where the browser finds the console, through a tunnel or proxy or under the name in the"
                    + " engine's certificate. Default: the engine's own address")
    private @Nullable URI base;

    @Override
    public void run() {
        if (base != null && !base.toString().matches("https?://[^#]+")) {
            throw new Failure(Exit.USAGE, "--base needs a URL such as http://localhost:8080/.");
        }
        Logging.showWarningsOnly();
        RunningEngine engine = DataFolder.engineOf(data);
        String code = SignInCodes.fetch(engine, data);
        String page = Objects.toString(base, engine.httpUrl());
        Output.line(page + (page.endsWith("/") ? "" : "/") + "#/sign-in?code=" + code);
    }
}
