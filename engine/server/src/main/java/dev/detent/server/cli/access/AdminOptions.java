package dev.detent.server.cli.access;

import dev.detent.jms.AdminClient;
import dev.detent.logging.Logging;
import dev.detent.runtime.MemberFolder;
import dev.detent.server.RunningEngine;
import dev.detent.server.Server;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Text;
import dev.detent.store.FolderDisk;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which engine an administrative command is for, and as whom it logs in. */
public final class AdminOptions {
    /** A port that no client knows, no links and no start-up script, whatever the folder's own settings say. */
    private static final Map<String, String> PRIVATE_ENGINE = Map.of(
            Registry.BIND.name(),
            "127.0.0.1",
            Registry.PORT.name(),
            "0",
            Registry.HTTP_PORT.name(),
            "0",
            Registry.LINK_CONNECT.name(),
            "false",
            Registry.STARTUP_SCRIPT.name(),
            "");

    /** A command's use of its connection. */
    public interface Work<T> {
        T run(AdminClient admin) throws JMSException;
    }

    @Option(names = "--data", paramLabel = "DIR", description = "The engine's data folder. Default: ./data")
    private @Nullable Path data;

    @Mixin
    private AccessOptions access = new AccessOptions();

    private boolean passwordHasOtherUse;
    private boolean securesNewStore;

    public boolean isRemote() {
        return access.url() != null;
    }

    public Path data() {
        return Objects.requireNonNullElse(data, DataFolder.DEFAULT);
    }

    /** The source of passwords, for a command that has another use for it. Null if the login needs it. */
    @Nullable
    public PasswordOptions sparePassword() {
        passwordHasOtherUse = true;
        return access.needsPassword() ? null : access.password();
    }

    /** For the one command that may make the store of a secured engine, unless {@code store.create} forbids it. */
    public AdminOptions addingUser() {
        securesNewStore = true;
        return this;
    }

    public List<Map<String, String>> execute(AdminCommand command) throws JMSException {
        return connect(command.verb(), admin -> admin.execute(command));
    }

    /**
     * Opens a stopped engine for as long as the work takes. Only a definition makes a new store, so that a mistyped
     * folder does not pass for an empty engine.
     */
    public <T> T connect(AdminCommand.Verb verb, Work<T> work) throws JMSException {
        AdminClient running = openIfRunning();
        if (running != null) {
            return run(work, running);
        }
        Path folder = data();
        Settings settings = Settings.load(PRIVATE_ENGINE, "the command line", folder);
        if (securesNewStore) {
            settings = settings.over(Settings.of(Map.of(Registry.STORE_CREATE.name(), "true"), "the command"));
        }
        if (Registry.sharesStore(settings) || MemberFolder.is(folder)) {
            throw DataFolder.stoppedMember(folder);
        }
        boolean isNew = !new FolderDisk(folder).holdsStore();
        if (isNew && verb != AdminCommand.Verb.DEFINE) {
            throw new Failure(
                    Exit.UNREACHABLE,
                    folder.toAbsolutePath() + " is not an engine's data folder. Name one with --data.");
        }
        try (Server server = DataFolder.start(folder, settings)) {
            if (isNew) {
                Output.line("Made a new store in "
                        + Text.line(folder.toAbsolutePath().toString()));
            }
            return run(work, access.administer(server.access()));
        }
    }

    /** Connects to an engine that must be running. */
    public AdminClient open() throws JMSException {
        String url = checkedUrl();
        return url != null ? access.administer(url) : access.administer(DataFolder.engineOf(data()));
    }

    /** Null if there is no URL, and no engine runs on the folder. */
    @Nullable
    public AdminClient openIfRunning() throws JMSException {
        String url = checkedUrl();
        if (url != null) {
            return access.administer(url);
        }
        RunningEngine local = DataFolder.engineIfRunning(data());
        return local == null ? null : access.administer(local);
    }

    private @Nullable String checkedUrl() {
        Logging.showWarningsOnly();
        access.check(data != null, passwordHasOtherUse || access.needsPassword());
        return access.url();
    }

    private static <T> T run(Work<T> work, AdminClient admin) throws JMSException {
        try (admin) {
            return work.run(admin);
        }
    }
}
