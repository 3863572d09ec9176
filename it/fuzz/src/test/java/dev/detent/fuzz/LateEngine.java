package dev.detent.fuzz;

import dev.detent.runtime.Sandbox;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import java.io.IOException;
import java.util.List;

/** Starts with its first command, since most inputs never get so far. */
final class LateEngine implements Administrator {
    interface Starter {
        Sandbox start() throws IOException;
    }

    private final Starter starter;
    private Sandbox engine;
    private boolean changed;

    LateEngine(Starter starter) {
        this.starter = starter;
    }

    @Override
    public List<AdminResult> exchange(List<AdminCommand> commands) throws IOException {
        if (engine == null) {
            engine = starter.start();
        }
        List<AdminResult> results = engine.exchange(commands);
        engine.requireRunning();
        for (int i = 0; i < results.size(); i++) {
            changed |= results.get(i).refusal() == null && commands.get(i).verb() != AdminCommand.Verb.DISPLAY;
        }
        return results;
    }

    /** The engine if a command has changed it, and otherwise null. */
    Sandbox changed() {
        return changed ? engine : null;
    }
}
