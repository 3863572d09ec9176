package dev.detent.server.cli;

import dev.detent.jms.AdminClient;
import dev.detent.server.RunningEngine;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.settings.Effective;
import dev.detent.wire.settings.Registry;
import jakarta.jms.JMSException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "settings",
        description = {
            "Show each setting's effective value, and where it came from.",
            "These are the running engine's. If none runs on the folder, or an option sets something, they are what"
                    + " `start` would use with the same options."
        })
final class SettingsCommand implements Callable<Integer> {
    private static final List<String> COLUMNS = List.of("SETTING", "VALUE", "SOURCE");

    @Mixin
    private StartOptions start = new StartOptions();

    @Option(names = "--url", paramLabel = "URL", description = "A running engine. The password is its admin token.")
    private @Nullable String url;

    @Mixin
    private PasswordOptions password = new PasswordOptions();

    @Override
    public Integer call() throws JMSException {
        ConsoleLog.showWarningsOnly();
        RunningEngine engine = runningEngine();
        if (engine == null) {
            show(
                    "A start on " + start.data().toAbsolutePath() + " would use",
                    start.settings().list().stream().map(Effective::row).toList());
        } else {
            show("The engine at " + Registry.URL.type().printer().apply(engine.url()) + " uses", settingsOf(engine));
        }
        return Exit.DONE.code;
    }

    private @Nullable RunningEngine runningEngine() {
        if (url == null) {
            if (password.namesFile()) {
                throw new Failure(Exit.USAGE, PasswordOptions.OPTION + " needs --url.");
            }
            return start.setsAnything() ? null : DataFolder.engineIfRunning(start.data());
        }
        if (start.namesFolder() || start.setsAnything()) {
            throw new Failure(Exit.USAGE, "Give either --url or the options of a start, not both.");
        }
        return new RunningEngine(url, password.adminToken());
    }

    private static List<Map<String, String>> settingsOf(RunningEngine engine) throws JMSException {
        try (AdminClient admin = new AdminClient(engine.url(), engine.token())) {
            return admin.execute(AdminCommand.display(AdminCommand.Subject.SETTING, "*"));
        } catch (JMSException e) {
            if (e.getCause() instanceof IllegalArgumentException badUrl) {
                throw badUrl;
            }
            if ("CONNECT_FAILED".equals(e.getErrorCode())) {
                throw new Failure(Exit.UNREACHABLE, Failure.clause(e) + ".");
            }
            throw e;
        }
    }

    private static void show(String heading, List<Map<String, String>> rows) {
        Output.line(Text.line(heading) + ":\n\n" + Table.of(COLUMNS, rows));
    }
}
