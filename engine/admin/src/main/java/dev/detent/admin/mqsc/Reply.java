package dev.detent.admin.mqsc;

import static java.util.stream.Collectors.joining;

import dev.detent.wire.Printable;
import dev.detent.wire.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a command.
 *
 * @param refusal the engine's, if it was the engine that failed the command
 */
public record Reply(
        Outcome outcome, List<String> lines, @Nullable Refusal refusal) {
    static Reply done(String line) {
        return done(List.of(line));
    }

    static Reply done(List<String> lines) {
        return new Reply(Outcome.DONE, lines, null);
    }

    static Reply refused(Refusal refusal) {
        String id = switch (refusal.code()) {
            case INVALID_DESTINATION -> "AMQ8147E";
            case IN_USE -> "AMQ8148E";
            case EXISTS -> "AMQ8150E";
            case NOT_EMPTY -> "AMQ8143E";
            case NOT_AUTHORISED -> "AMQ8135E";
            default -> "DTN0003E";
        };
        String reason = refusal.reason();
        return new Reply(Outcome.FAILED, List.of(id + ": " + reason + (reason.endsWith(".") ? "" : ".")), refusal);
    }

    /** The lines, safe to show and joined by line feeds. */
    public String text() {
        return lines.stream().map(Printable::line).collect(joining("\n"));
    }
}
