package dev.detent.admin.jmx;

import static java.util.Objects.requireNonNullElse;

import dev.detent.admin.OutputLimit;
import dev.detent.admin.mqsc.Mqsc;
import dev.detent.admin.mqsc.Notation;
import dev.detent.admin.mqsc.Outcome;
import dev.detent.admin.mqsc.Reply;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Login;
import dev.detent.wire.PasswordHash;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.Form;
import dev.detent.wire.admin.Option;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Translates the bean's operations to admin commands. A null argument counts as an empty one. */
record Operations(Authenticator authenticator) implements AdministrationMXBean {
    private static final List<Verb> DECISIONS = List.of(Verb.COMMIT, Verb.ROLLBACK, Verb.FORGET);

    private record Part(List<Map<String, String>> getRows, String getResumeAt) implements Page {}

    @Override
    public Page display(String user, String password, String subject, String name, String resumeAt) throws IOException {
        Administrator engine = admit(user, password);
        return page(engine, command(Verb.DISPLAY, subject(subject), name), resumeAt);
    }

    @Override
    public Map<String, String> queue(String user, String password, String name) throws IOException {
        Administrator engine = admit(user, password);
        if (text(name).isEmpty() || name.endsWith("*")) {
            throw new IllegalArgumentException("Give the name of one queue, or use display");
        }
        Map<String, String> queue = new LinkedHashMap<>();
        run(engine, command(Verb.DISPLAY, Subject.ANY_QUEUE, name)).forEach(queue::putAll);
        run(engine, command(Verb.DISPLAY, Subject.QUEUE_STATUS, name)).forEach(queue::putAll);
        if (queue.isEmpty()) {
            throw new IllegalArgumentException("There is no queue " + name);
        }
        return queue;
    }

    @Override
    public void define(String user, String password, String subject, String name, String attributes)
            throws IOException {
        Administrator engine = admit(user, password);
        change(engine, Verb.DEFINE, subject, name, attributes);
    }

    @Override
    public void alter(String user, String password, String subject, String name, String attributes) throws IOException {
        Administrator engine = admit(user, password);
        change(engine, Verb.ALTER, subject, name, attributes);
    }

    @Override
    public void delete(String user, String password, String subject, String name, String options) throws IOException {
        Administrator engine = admit(user, password);
        change(engine, Verb.DELETE, subject, name, options);
    }

    @Override
    public void clear(String user, String password, String queue) throws IOException {
        Administrator engine = admit(user, password);
        run(engine, command(Verb.CLEAR, Subject.QUEUE, queue));
    }

    @Override
    public Map<String, Long> move(String user, String password, String from, String to, String selector, boolean add)
            throws IOException {
        Administrator engine = admit(user, password);
        AdminCommand move = command(Verb.MOVE, Subject.QUEUE, from).with(Option.TO, text(to));
        return transfer(engine, add ? move.with(Option.ADD, Form.YES) : move, selector);
    }

    @Override
    public Map<String, Long> redrive(String user, String password, String queue, String selector) throws IOException {
        Administrator engine = admit(user, password);
        return transfer(engine, command(Verb.REDRIVE, Subject.QUEUE, queue), selector);
    }

    @Override
    public Page resetStatistics(String user, String password, String name, String resumeAt) throws IOException {
        Administrator engine = admit(user, password);
        return page(engine, command(Verb.RESET, Subject.QUEUE_STATUS, name), resumeAt);
    }

    @Override
    public void stopConnection(String user, String password, String connection) throws IOException {
        Administrator engine = admit(user, password);
        run(engine, command(Verb.STOP, Subject.CONNECTION, connection));
    }

    @Override
    public void resolve(String user, String password, String xid, String decision) throws IOException {
        Administrator engine = admit(user, password);
        run(engine, command(oneOf(DECISIONS, "decision", decision), Subject.BRANCH, xid));
    }

    @Override
    public void resume(String user, String password) throws IOException {
        Administrator engine = admit(user, password);
        run(engine, command(Verb.RESUME, Subject.ENGINE, ""));
    }

    @Override
    public void reinstate(String user, String password) throws IOException {
        Administrator engine = admit(user, password);
        run(engine, command(Verb.REINSTATE, Subject.ENGINE, ""));
    }

    @Override
    public void setUser(String user, String password, String name, String newPassword, boolean administrator)
            throws IOException {
        Administrator engine = admit(user, password);
        if (text(newPassword).isEmpty()) {
            throw new IllegalArgumentException("A user needs a password");
        }
        boolean exists = run(engine, command(Verb.DISPLAY, Subject.USER, name)).stream()
                .anyMatch(row -> text(name).equals(row.get("USER")));
        run(
                engine,
                command(exists ? Verb.ALTER : Verb.DEFINE, Subject.USER, name)
                        .with("HASH", PasswordHash.of(newPassword))
                        .with("ADMIN", administrator ? Form.YES : Form.NO));
    }

    @Override
    public String mqsc(String user, String password, String command) throws IOException {
        Administrator engine = admit(user, password);
        Reply reply = Mqsc.run(new OutputLimit(engine), text(command));
        Refusal refusal = reply.refusal();
        if (refusal != null && refusal.code() == Refusal.Code.NOT_AUTHORISED) {
            throw new SecurityException(reply.text());
        }
        if (reply.outcome() != Outcome.DONE) {
            throw new IllegalArgumentException(reply.text());
        }
        return reply.text();
    }

    private Administrator admit(String user, String password) throws IOException {
        try {
            return authenticator.admit(new Login(text(user), text(password)));
        } catch (Refusal refusal) {
            throw new SecurityException(refusal.reason()
                    + ". Give an administrator's user and password, or an empty user and the admin token as password");
        }
    }

    private static void change(Administrator engine, Verb verb, String subject, String name, String attributes)
            throws IOException {
        run(engine, new AdminCommand(verb, subject(subject), text(name), Notation.parse(text(attributes))));
    }

    private static Map<String, Long> transfer(Administrator engine, AdminCommand command, String selector)
            throws IOException {
        Map<String, Long> totals = new LinkedHashMap<>(Map.of("MOVED", 0L, "SKIPPED", 0L));
        AdminResult result = engine.executeAll(
                        List.of(text(selector).isBlank() ? command : command.with(Attribute.SELECTOR.name(), selector)))
                .get(0);
        result.rows().forEach(row -> totals.replaceAll((key, sum) -> sum + Long.parseLong(row.getOrDefault(key, "0"))));
        Refusal refusal = result.refusal();
        if (refusal != null) {
            throw portable(refusal, result.rows().isEmpty() ? "" : " (before that: " + totals + ")");
        }
        return totals;
    }

    private static Page page(Administrator engine, AdminCommand command, String resumeAt) throws IOException {
        AdminCommand part = text(resumeAt).isEmpty() ? command : command.with(Option.RESUME_AT, resumeAt);
        AdminResult result = engine.exchange(List.of(part)).get(0);
        return new Part(rowsOf(result), text(result.resumeAt()));
    }

    private static List<Map<String, String>> run(Administrator engine, AdminCommand command) throws IOException {
        return rowsOf(engine.executeAll(List.of(command)).get(0));
    }

    private static List<Map<String, String>> rowsOf(AdminResult result) {
        Refusal refusal = result.refusal();
        if (refusal != null) {
            throw portable(refusal, "");
        }
        return result.rows();
    }

    /** A remote console has none of Detent's classes, so it could not read a refusal, even as a cause. */
    private static RuntimeException portable(Refusal refusal, String more) {
        String message = refusal.code() + ": " + refusal.reason() + more;
        return switch (refusal.code()) {
            case INVALID_REQUEST, INVALID_DESTINATION, INVALID_SELECTOR -> new IllegalArgumentException(message);
            case NOT_AUTHORISED -> new SecurityException(message);
            default -> new IllegalStateException(message);
        };
    }

    private static AdminCommand command(Verb verb, Subject subject, String name) {
        return new AdminCommand(verb, subject, text(name), Map.of());
    }

    private static Subject subject(String word) {
        return oneOf(List.of(Subject.values()), "subject", word);
    }

    private static <T extends Enum<T>> T oneOf(List<T> choices, String what, String word) {
        String wanted = text(word).strip().toUpperCase(Locale.ROOT);
        return choices.stream()
                .filter(choice -> choice.name().equals(wanted))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The " + what + " must be one of " + choices));
    }

    private static String text(@Nullable String argument) {
        return requireNonNullElse(argument, "");
    }
}
