package dev.detent.runtime.audit;

import dev.detent.core.audit.Actor;
import dev.detent.core.rights.Principal;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.HostAndPort;
import dev.detent.wire.Names;
import dev.detent.wire.Printable;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One line of the audit log, which stands for {@code count} events. */
record Entry(
        OffsetDateTime time,
        Kind kind,
        String who,
        String from,
        String via,
        String what,
        String outcome,
        String reason,
        long count) {

    private static final int SHORT_CHARS = 64;
    private static final int NAME_CHARS = 256;
    private static final int TEXT_CHARS = 4000;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSxxx");

    /** Quotes in text are escaped, so a line that was cut short cannot end like this. */
    private static final Pattern WHOLE_LINE = Pattern.compile("(?s)\\{\"time\":\"([^\"]++)\",.*,\"count\":\\d+}");

    /** Each has files of its own, so that a flood of one cannot push out another. */
    enum Kind {
        CHANGE,
        REFUSAL,
        VIEW;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Entry of(OffsetDateTime time, Kind kind, Actor actor, String what, String outcome, String reason) {
        return new Entry(
                time,
                kind,
                Names.abridged(nameOf(actor.principal()), NAME_CHARS),
                Names.abridged(actor.address(), NAME_CHARS),
                actor.via().name().toLowerCase(Locale.ROOT),
                Names.abridged(what, kind == Kind.REFUSAL ? 2 * NAME_CHARS : TEXT_CHARS),
                outcome,
                Names.abridged(reason, 2 * NAME_CHARS),
                1);
    }

    /** The long attributes come last, so that none can push another past the cut. */
    static String textOf(AdminCommand command) {
        Map<String, String> attributes = new LinkedHashMap<>();
        command.attributes().entrySet().stream()
                .sorted(Comparator.comparing(
                        attribute -> Math.max(SHORT_CHARS, attribute.getValue().length())))
                .forEach(attribute -> attributes.put(attribute.getKey(), attribute.getValue()));
        return new AdminCommand(command.verb(), command.subject(), command.name(), attributes).toString();
    }

    /** An entry about events that have no line of their own. */
    static Entry summary(OffsetDateTime time, Kind kind, String from, String outcome, String reason) {
        return new Entry(time, kind, "", from, "", "", outcome, reason, 1);
    }

    /** When a line was written, or nothing if it is not a whole entry. */
    static Optional<OffsetDateTime> timeOf(String line) {
        Matcher whole = WHOLE_LINE.matcher(line);
        try {
            return whole.matches() ? Optional.of(OffsetDateTime.parse(whole.group(1))) : Optional.empty();
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    /** What this has in common with its repeats, which may each come from another port. */
    Entry likeness() {
        return new Entry(OffsetDateTime.MIN, kind, who, HostAndPort.hostOf(from), via, what, outcome, reason, 1);
    }

    Entry counted(OffsetDateTime at, long events) {
        return new Entry(at, kind, who, from, via, what, outcome, reason, events);
    }

    String json() {
        return "{\"time\":\"" + TIME.format(time) + "\",\"kind\":\"" + kind.word() + "\",\"who\":" + quoted(who)
                + ",\"from\":" + quoted(from) + ",\"via\":" + quoted(via) + ",\"what\":" + quoted(what)
                + ",\"outcome\":" + quoted(outcome) + ",\"reason\":" + quoted(reason) + ",\"count\":" + count + "}";
    }

    /** A prefix keeps a user from passing for the token, whatever the name. */
    private static String nameOf(Principal principal) {
        if (principal.hasAdminToken()) {
            return "token";
        }
        if (principal.user().isEmpty()) {
            return principal.subject().isEmpty() ? "anonymous" : "subject:" + principal.subject();
        }
        return "user:" + principal.user();
    }

    private static String quoted(String text) {
        return '"' + Printable.line(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
    }
}
