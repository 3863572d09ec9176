package dev.detent.admin;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Bounds what an engine displays, for a caller that holds a command's whole output in the engine's own heap. */
public final class OutputLimit implements Administrator {
    private static final int MAX_VALUES = 250_000;
    private static final int MAX_CHARACTERS = 8_000_000;

    private final Administrator engine;
    private long values;
    private long characters;

    public OutputLimit(Administrator engine) {
        this.engine = engine;
    }

    @Override
    public List<AdminResult> exchange(List<AdminCommand> commands) throws IOException {
        List<AdminResult> results = new ArrayList<>();
        for (AdminResult result : engine.exchange(commands)) {
            result.rows().forEach(this::count);
            boolean isDisplay = commands.get(results.size()).verb() == AdminCommand.Verb.DISPLAY;
            results.add(isDisplay && (values > MAX_VALUES || characters > MAX_CHARACTERS) ? tooMuch() : result);
        }
        return results;
    }

    private void count(Map<String, String> row) {
        values += row.size();
        row.values().forEach(value -> characters += value.length());
    }

    private static AdminResult tooMuch() {
        return AdminResult.refused(new Refusal(
                Refusal.Code.LIMIT,
                "One request can display " + MAX_VALUES + " values of " + MAX_CHARACTERS
                        + " characters in all: use a narrower name"));
    }
}
