package dev.detent.admin;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.admin.Option;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Hands out a command's rows as the engine gives them, so that a long listing never stands in memory whole. */
public final class Rows {
    /** Takes one row. */
    public interface Taker {
        void take(Map<String, String> row) throws IOException;
    }

    private Rows() {}

    /** Throws the engine's refusal, if there is one. */
    public static void forEach(Administrator engine, AdminCommand command, Taker taker) throws IOException {
        AdminCommand next = command;
        while (true) {
            AdminResult part = engine.exchange(List.of(next)).get(0);
            for (Map<String, String> row : part.rowsOrThrow()) {
                taker.take(row);
            }
            if (part.resumeAt() == null) {
                return;
            }
            next = command.with(Option.RESUME_AT, part.resumeAt());
        }
    }
}
