package dev.detent.admin.mqsc;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Plans that go to the engine together, so that they share a sync. */
final class Batch {
    private final List<Plan> plans = new ArrayList<>();
    private final List<AdminCommand> commands = new ArrayList<>();
    private int characters;

    void add(Plan plan) {
        plans.add(plan);
        commands.addAll(plan.commands());
        for (String line : plan.statement().lines()) {
            characters += line.length() + 1;
        }
    }

    /** A listing ends a batch, since it may be large. */
    boolean isFull() {
        return commands.size() >= Administrator.BATCH_COMMANDS
                || characters >= Administrator.BATCH_CHARACTERS
                || (!commands.isEmpty() && commands.get(commands.size() - 1).verb() == AdminCommand.Verb.DISPLAY);
    }

    /** Runs the plans, gives each one's reply in order, and is then empty. */
    void run(Administrator engine, BiConsumer<Plan, Reply> replies) throws IOException {
        List<Plan> taken = List.copyOf(plans);
        List<AdminCommand> sent = List.copyOf(commands);
        plans.clear();
        commands.clear();
        characters = 0;
        List<AdminResult> results;
        try {
            results = engine.executeAll(sent);
        } catch (IOException e) {
            throw new IOException(inDoubt(taken) + " Later ones were not run. The cause: " + e.getMessage(), e);
        }
        int from = 0;
        for (Plan plan : taken) {
            int to = from + plan.commands().size();
            replies.accept(plan, plan.reply(results.subList(from, to)));
            from = to;
        }
    }

    private static String inDoubt(List<Plan> plans) {
        List<Integer> lines = plans.stream()
                .filter(Plan::isCommand)
                .map(plan -> plan.statement().lineOf(0))
                .toList();
        if (lines.size() == 1) {
            return "The command on line " + lines.get(0) + " got no answer, and may or may not have taken effect.";
        }
        return "The commands that start on lines " + lines.get(0) + " to " + lines.get(lines.size() - 1)
                + " got no answer, and may or may not have taken effect.";
    }
}
