package dev.detent.wire.admin;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.Refusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An engine, near or far, as a front end sees it. An {@link IOException} leaves the last commands in doubt. */
public interface Administrator {
    /** The most commands, and roughly the most characters of them, in one exchange. */
    int BATCH_COMMANDS = 512;

    int BATCH_CHARACTERS = 128 * 1024;

    /**
     * Makes one exchange. The engine takes the commands in order, goes on after a refusal, and may stop after any but
     * always takes the first. Only the last result can be unfinished.
     */
    List<AdminResult> exchange(List<AdminCommand> commands) throws IOException;

    /**
     * Runs one command to its end.
     *
     * @throws Refusal if the engine does
     */
    default List<Map<String, String>> execute(AdminCommand command) throws IOException {
        return executeAll(List.of(command)).get(0).rowsOrThrow();
    }

    /** Runs commands to their ends, in order and with few syncs, and returns a result for each. */
    default List<AdminResult> executeAll(List<AdminCommand> commands) throws IOException {
        List<AdminResult> results = new ArrayList<>();
        while (results.size() < commands.size()) {
            for (AdminResult result : exchange(nextBatch(commands, results.size()))) {
                results.add(result.resumeAt() == null ? result : finish(commands.get(results.size()), result));
            }
        }
        return results;
    }

    private AdminResult finish(AdminCommand command, AdminResult start) throws IOException {
        List<Map<String, String>> rows = new ArrayList<>(start.rows());
        AdminResult part = start;
        while (part.resumeAt() != null) {
            part = exchange(List.of(command.with(Option.RESUME_AT, part.resumeAt())))
                    .get(0);
            rows.addAll(part.rows());
        }
        return new AdminResult(rows, part.refusal(), null);
    }

    private static List<AdminCommand> nextBatch(List<AdminCommand> commands, int from) {
        int to = from;
        for (long size = 0; to < commands.size() && to - from < BATCH_COMMANDS && size < BATCH_CHARACTERS; to++) {
            size += commands.get(to).toString().length();
        }
        return commands.subList(from, to);
    }
}
