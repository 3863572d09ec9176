package dev.detent.admin.mqsc;

import dev.detent.admin.mqsc.syntax.Secrets;
import dev.detent.wire.Printable;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** A run's output, in the shape of {@code runmqsc}'s: each command, its reply, and at the end a summary. */
final class Transcript {
    private static final String MARGIN = "      ";
    private static final int FLUSH_CHARACTERS = 64 * 1024;
    private static final int MAX_IGNORED = 1000;

    private final Consumer<String> out;
    private final boolean echoes;
    private final StringBuilder unwritten = new StringBuilder();
    private final Map<Outcome, Integer> outcomes = new EnumMap<>(Outcome.class);
    private final Set<String> ignored = new TreeSet<>();
    private int commands;

    Transcript(Consumer<String> out, boolean echoes) {
        this.out = out;
        this.echoes = echoes;
    }

    void add(Plan plan, Reply reply) {
        if (plan.isCommand()) {
            commands++;
            outcomes.merge(reply.outcome(), 1, Integer::sum);
        }
        if (echoes) {
            echo(plan);
        }
        reply.lines().forEach(this::line);
        if (ignored.size() < MAX_IGNORED) {
            ignored.addAll(plan.ignored());
        }
    }

    boolean isClean() {
        return count(Outcome.DONE) == commands;
    }

    void summarise(boolean checkedOnly) {
        if (!ignored.isEmpty()) {
            line(Messages.ignored(ignored));
        }
        int wrong = count(Outcome.SYNTAX_ERROR);
        int failed = count(Outcome.FAILED) + count(Outcome.PARTLY_DONE);
        line(counted(commands, "MQSC command") + " read.");
        line(counted(wrong, "command") + (wrong == 1 ? " has" : " have") + " a syntax error.");
        if (failed > 0) {
            line(counted(failed, "valid MQSC command") + " could not be processed.");
        } else if (!checkedOnly) {
            line("All valid MQSC commands were processed.");
        }
    }

    void line(String text) {
        unwritten.append(Printable.line(text)).append('\n');
        if (unwritten.length() > FLUSH_CHARACTERS) {
            flush();
        }
    }

    void flush() {
        if (!unwritten.isEmpty()) {
            String text = unwritten.toString();
            unwritten.setLength(0);
            out.accept(text);
        }
    }

    private void echo(Plan plan) {
        String number = plan.isCommand() ? Integer.toString(commands) : "";
        for (String text : Secrets.hiddenIn(plan.statement().lines())) {
            line(MARGIN.substring(Math.min(number.length(), MARGIN.length())) + number + " : "
                    + text.replace('\t', ' '));
            number = "";
        }
    }

    private int count(Outcome outcome) {
        return outcomes.getOrDefault(outcome, 0);
    }

    private static String counted(int count, String what) {
        return count == 1 ? "One " + what : (count == 0 ? "No" : Integer.toString(count)) + " " + what + "s";
    }
}
