package dev.detent.runtime;

import dev.detent.core.audit.Actor;
import dev.detent.core.audit.Via;
import dev.detent.core.rights.Principal;
import dev.detent.runtime.audit.AuditLog;
import dev.detent.store.shared.NewStore;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ScheduledExecutorService;

/** Gives a new store its users before any engine can serve it, so that it is never open. */
public final class FirstDefinitions {
    private static final Settings ALONE =
            Settings.of(Map.of(Registry.STARTUP_SCRIPT.name(), "", Registry.AUDIT.name(), "false"), "detent init");

    private FirstDefinitions() {}

    /** Publishes the store if every command succeeds. The commands start the audit log in the data folder. */
    public static void publish(NewStore store, List<AdminCommand> commands, Path data, Settings settings)
            throws IOException {
        ScheduledExecutorService thread = Threads.newLoop();
        Loop loop = Loop.of(thread);
        try {
            Engine engine = Engines.on(store.newLog(loop), ALONE.over(settings), loop, HostClocks.SYSTEM);
            try (engine) {
                for (AdminCommand command : commands) {
                    engine.administrator().execute(command);
                }
            }
            engine.stopped().join();
        } finally {
            thread.shutdown();
        }
        store.publish();
        try (AuditLog audit = AuditLog.of(data, settings)) {
            Actor actor = new Actor(Principal.TOKEN_HOLDER, "detent init", Via.SCRIPT);
            commands.forEach(command -> audit.changed(actor, command, null));
        }
    }
}
