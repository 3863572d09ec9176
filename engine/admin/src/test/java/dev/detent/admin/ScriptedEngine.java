package dev.detent.admin;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.admin.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Displays the queues that it is given, in pages, and records every other command. */
public final class ScriptedEngine implements Administrator {
    public static final int PAGE = 100;

    public final List<Map<String, String>> queues = new ArrayList<>();
    public final List<AdminCommand> changes = new ArrayList<>();
    public Refusal refusal;
    public int pages;

    @Override
    public List<AdminResult> exchange(List<AdminCommand> commands) {
        AdminCommand command = commands.get(0);
        if (command.verb() != Verb.DISPLAY) {
            changes.add(command);
            return List.of(refusal == null ? AdminResult.DONE : AdminResult.refused(refusal));
        }
        pages++;
        int at = Integer.parseInt(command.attributes().getOrDefault(Option.RESUME_AT, "0"));
        int end = Math.min(queues.size(), at + PAGE);
        List<Map<String, String>> rows = queues.subList(at, end).stream()
                .filter(row -> command.subject() != Subject.TOPIC && Condition.isLike(row.get("QUEUE"), command.name()))
                .toList();
        return List.of(new AdminResult(rows, null, end == queues.size() ? null : Integer.toString(end)));
    }
}
