package dev.detent.server.cli.engine;

import dev.detent.jms.AdminClient;
import dev.detent.logging.Logging;
import dev.detent.server.RunningEngine;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.JsonOption;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Text;
import dev.detent.server.cli.access.AccessOptions;
import dev.detent.server.cli.access.DataFolder;
import dev.detent.server.cli.access.StartOptions;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.settings.Effective;
import jakarta.jms.JMSException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "settings",
        description = {
            "Show each setting's effective value, and where it came from.",
            "These are the running engine's. If none runs on the folder, or an option sets something, they are what"
                    + " `start` would use with the same options."
        })
public final class SettingsCommand implements Callable<Integer> {
    private static final List<String> COLUMNS = List.of("SETTING", "VALUE", "SOURCE");

    @Mixin
    private StartOptions start = new StartOptions();

    @Mixin
    private AccessOptions access = new AccessOptions();

    @Mixin
    private JsonOption json = new JsonOption();

    @Override
    public Integer call() throws JMSException {
        Logging.showWarningsOnly();
        access.check(start.namesFolder(), access.needsPassword());
        try (AdminClient admin = runningEngine()) {
            if (admin == null) {
                show(
                        "A start on " + start.data().toAbsolutePath() + " would use",
                        start.settings().list().stream().map(Effective::row).toList());
            } else {
                show(
                        "The engine at " + admin.url() + " uses",
                        admin.execute(AdminCommand.display(AdminCommand.Subject.SETTING, "*")));
            }
        }
        return Exit.DONE.code;
    }

    private @Nullable AdminClient runningEngine() throws JMSException {
        String url = access.url();
        if (url == null) {
            RunningEngine local = start.setsAnything() ? null : DataFolder.engineIfRunning(start.data());
            return local == null ? null : access.administer(local);
        }
        if (start.setsAnything()) {
            throw new Failure(Exit.USAGE, "Give either --url or the options of a start, not both.");
        }
        return access.administer(url);
    }

    private void show(String heading, List<Map<String, String>> rows) {
        if (!json.isWanted()) {
            Output.line(Text.line(heading) + ":\n");
        }
        json.printOrTabulate(COLUMNS, rows);
    }
}
