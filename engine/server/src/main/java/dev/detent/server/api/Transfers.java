package dev.detent.server.api;

import static java.util.stream.Collectors.joining;

import dev.detent.server.http.Call;
import dev.detent.server.http.Problem;
import dev.detent.server.http.Reply;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.Form;
import dev.detent.wire.admin.Option;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The routes that take chosen messages off a queue. */
final class Transfers {
    private final LongSupplier nanoTime;

    Transfers(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    Reply move(Call call) throws IOException {
        Parameters given = Parameters.inBody(call.request(), "queue", "to", "ids", "selector", "all", "cursor");
        AdminCommand command =
                commandOf(Verb.MOVE, given).with(Option.TO, given.text("to")).with(Option.ADD, Form.YES);
        return run(call, command, given, "MOVED");
    }

    Reply redrive(Call call) throws IOException {
        Parameters given = Parameters.inBody(call.request(), "queue", "ids", "selector", "all", "cursor");
        return run(call, commandOf(Verb.REDRIVE, given), given, "MOVED");
    }

    Reply delete(Call call) throws IOException {
        Parameters given = Parameters.inBody(call.request(), "queue", "ids", "selector", "all", "cursor");
        return run(call, commandOf(Verb.DISCARD, given), given, "DISCARDED");
    }

    private Reply run(Call call, AdminCommand command, Parameters given, String doneKey) throws IOException {
        TimeSlice slice = new TimeSlice(nanoTime);
        String cursor = given.has("cursor") ? given.text("cursor") : null;
        long done = 0;
        long skipped = 0;
        do {
            AdminResult step = call.engine()
                    .exchange(List.of(cursor == null ? command : command.with(Option.RESUME_AT, cursor)))
                    .get(0);
            for (Map<String, String> row : step.rows()) {
                done += Long.parseLong(row.getOrDefault(doneKey, "0"));
                skipped += Long.parseLong(row.getOrDefault("SKIPPED", "0"));
            }
            if (step.refusal() != null) {
                throw Problem.of(step.refusal()).with("done", done).with("skipped", skipped);
            }
            cursor = step.resumeAt();
        } while (cursor != null && !slice.isOver());
        Map<String, @Nullable Object> answer = new LinkedHashMap<>();
        answer.put("done", done);
        answer.put("skipped", skipped);
        answer.put("cursor", cursor);
        return Reply.json(answer);
    }

    /** An empty choice is refused, so that a slip cannot mean every message. */
    private static AdminCommand commandOf(Verb verb, Parameters given) {
        AdminCommand all = new AdminCommand(verb, AdminCommand.Subject.QUEUE, given.text("queue"), Map.of());
        String choice = given.oneOf("ids", "selector", "all");
        if (choice.equals("all") && given.flag("all", false)) {
            return all;
        }
        if (choice.equals("selector") && !given.text("selector").isBlank()) {
            return all.with(Attribute.SELECTOR.name(), given.text("selector"));
        }
        if (choice.equals("ids") && !given.texts("ids").isEmpty()) {
            return all.with(
                    Attribute.SELECTOR.name(),
                    given.texts("ids").stream()
                            .map(Parameters::checkedId)
                            .collect(joining("','", "JMSMessageID IN ('", "')")));
        }
        throw Problem.invalid("This " + choice + " chooses nothing. For every message, give \"all\":true");
    }
}
