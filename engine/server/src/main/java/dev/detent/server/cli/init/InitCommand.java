package dev.detent.server.cli.init;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.logging.Logging;
import dev.detent.runtime.FirstDefinitions;
import dev.detent.runtime.MemberFolder;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Table;
import dev.detent.server.cli.Text;
import dev.detent.server.cli.access.PasswordSource;
import dev.detent.server.cli.access.StartOptions;
import dev.detent.server.cli.store.Stores;
import dev.detent.store.FolderDisk;
import dev.detent.store.shared.NewStore;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.PasswordHash;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Form;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "init",
        description = {
            "Set up a secured engine: its store, settings, certificate and first users.",
            "It asks nothing and overwrites nothing. A password that is not given is made up, and written to a file."
        },
        footer = {"%nExample:", "  detent init --data mq --host mq1.example.com --app orders-app --queue orders"})
public final class InitCommand implements Callable<Integer> {
    private static final String ADMIN_OPTION = "--admin-password-file";
    private static final String ADMIN_VARIABLE = "DETENT_ADMIN_PASSWORD";
    private static final String APP_OPTION = "--app-password-file";
    private static final String APP_VARIABLE = "DETENT_APP_PASSWORD";
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127\\.[\\d.]+|\\[?::1]?");

    /** Someone is waiting for this command, so it gives up on a database sooner than a start does. */
    private static final Settings SHORT_WAIT =
            Settings.of(Map.of(Registry.JDBC_INITIAL_WAIT.name(), "10s"), "detent init");

    @Mixin
    private StartOptions engine = new StartOptions();

    @Option(
            names = "--config",
            paramLabel = "DIR",
            description = "The folder for settings, keys and passwords. Default: the data folder")
    private @Nullable Path config;

    @Option(
            names = "--host",
            paramLabel = "NAME",
            split = ",",
            description =
                    "A name or address by which clients reach the engine, for its certificate. Repeatable. Default: this host's name")
    private List<String> hosts = new ArrayList<>();

    @Option(names = "--admin", paramLabel = "NAME", description = "The administrator. Default: admin")
    private String admin = "admin";

    @Option(
            names = ADMIN_OPTION,
            paramLabel = "FILE",
            description = "A file with that user's password. Default: the variable " + ADMIN_VARIABLE)
    private @Nullable Path adminPassword;

    @Option(
            names = "--app",
            paramLabel = "NAME",
            description = "An application's user, who may send to and receive from the queues.")
    private @Nullable String app;

    @Option(
            names = APP_OPTION,
            paramLabel = "FILE",
            description = "A file with that user's password. Default: the variable " + APP_VARIABLE)
    private @Nullable Path appPassword;

    @Option(names = "--queue", paramLabel = "NAME", description = "A queue to define. Repeatable.")
    private List<String> queues = new ArrayList<>();

    private final NewFiles files = new NewFiles();
    private final List<List<String>> summary = new ArrayList<>();
    private final Map<String, Path> passwordFiles = new LinkedHashMap<>();

    @Override
    public Integer call() throws IOException {
        Logging.showWarningsOnly();
        if (app == null && appPassword != null) {
            throw new Failure(Exit.USAGE, APP_OPTION + " needs --app.");
        }
        Path data = engine.data().toAbsolutePath().normalize();
        if (new FolderDisk(data).holdsStore() || MemberFolder.is(data)) {
            throw new Failure(Exit.FAILED, data + " is an engine's data folder already, and nothing is overwritten.");
        }
        Path folder = Objects.requireNonNullElse(config, data).toAbsolutePath().normalize();
        InitialSettings initial = new InitialSettings(files, folder, engine.given());
        boolean hasAuthority = initial.addCertificate(hosts);
        initial.addRaftSecret();
        Path settingsFile = initial.addSettingsFile(data);
        Settings settings = initial.settings();
        summary.add(List.of("Data folder", data.toString()));
        summary.add(List.of("Settings", settingsFile.toString()));
        List<AdminCommand> definitions = definitions(folder);
        if (hasAuthority) {
            summary.add(List.of(
                    "Authority",
                    folder.resolve("tls").resolve("ca.pem")
                            + ", for clients to trust. The engine does not need ca.key"));
        }
        make(data, settings, definitions);
        Output.line(
                "Set up the secured engine " + Text.line(settings.get(Registry.NAME)) + ".\n\n" + Table.of(summary));
        advise(data, settings, settingsFile);
        return Exit.DONE.code;
    }

    private List<AdminCommand> definitions(Path folder) {
        List<AdminCommand> commands = new ArrayList<>();
        commands.add(user(
                        "Administrator",
                        admin,
                        new PasswordSource(ADMIN_OPTION, adminPassword, ADMIN_VARIABLE),
                        folder.resolve("admin.password"))
                .with("ADMIN", Form.YES));
        if (app != null) {
            commands.add(user(
                    "Application",
                    app,
                    new PasswordSource(APP_OPTION, appPassword, APP_VARIABLE),
                    folder.resolve("app.password")));
        }
        for (String queue : queues) {
            commands.add(new AdminCommand(Verb.DEFINE, Subject.QUEUE, queue, Map.of()));
            if (app != null) {
                commands.add(new AdminCommand(
                        Verb.SET,
                        Subject.AUTHREC,
                        queue,
                        Map.of("OBJTYPE", "QUEUE", "PRINCIPAL", app, "AUTHADD", "PUT,GET,BROWSE")));
            }
        }
        return commands;
    }

    private AdminCommand user(String role, String name, PasswordSource given, Path file) {
        String password = given.isGiven() ? given.read(name) : InitialSettings.newSecret();
        Path kept = given.isGiven() ? given.file() : files.add(file, password + "\n");
        if (kept != null) {
            passwordFiles.put(name, kept.toAbsolutePath());
        }
        summary.add(List.of(role, name + (given.isGiven() ? "" : ", whose password is in " + file)));
        return new AdminCommand(Verb.DEFINE, Subject.USER, name, Map.of("HASH", PasswordHash.of(password)));
    }

    /** The store is published last, so a failure leaves nothing that could pass for a set-up. */
    private void make(Path data, Settings settings, List<AdminCommand> definitions) throws IOException {
        try (NewStore store = Stores.claim(data, settings.over(SHORT_WAIT));
                NewFiles written = files) {
            written.write();
            FirstDefinitions.publish(store, definitions, data, settings);
            written.keep();
        } catch (Refusal e) {
            throw new Failure(Exit.USAGE, e.reason() + ".");
        }
    }

    private void advise(Path data, Settings settings, Path settingsFile) {
        String named = " --data " + word(data.toString());
        boolean isLocal = hosts.stream().allMatch(LOOPBACK.asMatchPredicate());
        String bind = isLocal || settings.isSet(Registry.BIND) ? "" : " --bind 0.0.0.0";
        Output.line("\nStart it, and look at it:\n  detent start" + named + bind + "\n  detent status" + named
                + "\n  detent console" + named);
        if (Registry.sharesStore(settings)) {
            String id = settings.get(Registry.STORE).equals("raft") ? " --set store.raft.id=ID" : "";
            Output.line(
                    "\nCopy the settings file, and the files that it names, to the same paths for each other member. Start that on an empty folder:"
                            + "\n  detent start --data DIR --set " + word("properties.file=" + settingsFile) + id
                            + bind);
        }
        String url = urlOf(settings);
        Output.line("\nThe clients' URL:\n  " + Text.line(url));
        Path password = app == null ? null : passwordFiles.get(app);
        if (app != null && password != null && !queues.isEmpty()) {
            Output.line("\nTry it:\n  detent send --url " + word(url) + " --user " + word(app) + " --password-file "
                    + word(password.toString()) + " --queue " + word(queues.get(0)) + " hello");
        }
        Output.line("\nA service should start it with --set store.create=false, so that a missing volume is an error.");
    }

    private String urlOf(Settings settings) {
        String host =
                hosts.stream().filter(name -> !name.startsWith("*")).findFirst().orElse("localhost");
        String trust = settings.get(Registry.TLS_TRUST);
        return "detents://" + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":"
                + settings.get(Registry.PORT)
                + (trust.isEmpty()
                        ? ""
                        : "?tls.trust="
                                + URLEncoder.encode(trust, UTF_8)
                                        .replace("+", "%20")
                                        .replace("%2F", "/"));
    }

    /** As one word for a shell. */
    private static String word(String text) {
        return text.matches("[\\w./=:,@-]+") ? text : "'" + Text.line(text).replace("'", "'\\''") + "'";
    }
}
