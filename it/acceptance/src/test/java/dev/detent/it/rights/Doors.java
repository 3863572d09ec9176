package dev.detent.it.rights;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.detent.admin.jmx.AdministrationMXBean;
import dev.detent.admin.mqsc.Mqsc;
import dev.detent.admin.mqsc.Outcome;
import dev.detent.admin.mqsc.Reply;
import dev.detent.it.admin.PcfClient;
import dev.detent.it.fixtures.Run;
import dev.detent.it.rights.Operation.Door;
import dev.detent.jms.AdminClient;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.Login;
import dev.detent.wire.Refusal;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.XAConnection;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import javax.management.JMX;
import javax.management.ObjectName;
import javax.transaction.xa.XAException;

/** Asks for an operation through each interface, as a user or, with an empty name, as nobody. */
record Doors(Bank bank, Path folder) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    enum Verdict {
        DONE,
        /** In the way that the interface has for want of a login or a right. */
        DENIED,
        FAILED
    }

    record Answer(Verdict verdict, String text) {
        static Answer of(boolean done, boolean denied, Object text) {
            return new Answer(denied ? Verdict.DENIED : done ? Verdict.DONE : Verdict.FAILED, String.valueOf(text));
        }

        static Answer done(Object text) {
            return of(true, false, text);
        }
    }

    Answer ask(Door door, Operation operation, Scene scene, String user) throws Exception {
        Login login = new Login(user, user.isEmpty() ? "" : Bank.PASSWORD);
        try {
            return switch (door) {
                case JMS -> jms(operation, scene, login);
                case COMMAND, MQSC -> client(door, operation, scene, login);
                case PCF -> pcf(operation, scene, login);
                case JMX -> Answer.done(jmx(operation, scene, login));
                case HTTP -> http(operation, scene, login);
                case COMMAND_LINE -> commandLine(operation, scene, login);
            };
        } catch (JMSException | IOException | SecurityException | IllegalArgumentException | IllegalStateException e) {
            boolean denied = e instanceof JMSSecurityException
                    || e.getCause() instanceof JMSSecurityException
                    || e instanceof SecurityException;
            return Answer.of(false, denied, e.getMessage());
        } catch (XAException e) {
            return Answer.of(false, e.errorCode == XAException.XAER_RMFAIL, e.getMessage());
        }
    }

    static boolean hasJmxOperation(Operation operation) {
        return switch (operation.verb) {
            case DISPLAY -> operation.subject != Subject.MESSAGE && operation.subject != Subject.ENTAUTH;
            case DEFINE, ALTER, DELETE, CLEAR, MOVE, REDRIVE, RESUME, REINSTATE -> true;
            case RESET -> operation.subject == Subject.QUEUE_STATUS;
            case STOP -> operation.subject == Subject.CONNECTION;
            case COMMIT, ROLLBACK, FORGET -> operation.subject == Subject.BRANCH;
            default -> false;
        };
    }

    private Answer jms(Operation operation, Scene scene, Login login) throws Exception {
        try (XAConnection connection = bank.factory.createXAConnection(login.user(), login.password())) {
            connection.start();
            return Answer.done(operation.use.run(connection, scene));
        }
    }

    private Answer client(Door door, Operation operation, Scene scene, Login login) throws JMSException, IOException {
        try (AdminClient admin = new AdminClient(bank.factory.getUrl(), login)) {
            if (door == Door.COMMAND) {
                return Answer.done(admin.execute(operation.command(scene)));
            }
            Reply reply = Mqsc.run(admin.administrator(), scene.fill(operation.texts.get(Door.MQSC)));
            boolean denied = reply.refusal() != null && reply.refusal().code() == Refusal.Code.NOT_AUTHORISED;
            return Answer.of(reply.outcome() == Outcome.DONE, denied, reply.text());
        }
    }

    private Answer pcf(Operation operation, Scene scene, Login login) throws JMSException {
        Object[] command = operation.pcf == null
                ? new Object[] {38, 1017, 1, 3014, operation.texts.get(Door.MQSC)}
                : operation.pcf;
        Object[] parameters = Arrays.stream(command)
                .skip(1)
                .map(value -> value instanceof String text ? scene.fill(text) : value)
                .toArray();
        try (Connection connection = bank.factory.createConnection(login.user(), login.password())) {
            PcfClient pcf = new PcfClient(connection, ByteOrder.BIG_ENDIAN);
            List<PcfClient.Reply> replies = pcf.repliesTo(pcf.send(pcf.request((Integer) command[0], parameters)));
            return Answer.of(replies.get(0).reason() == 0, replies.get(0).reason() == 2035, replies);
        }
    }

    private static Object jmx(Operation operation, Scene scene, Login login) throws Exception {
        AdministrationMXBean bean = JMX.newMXBeanProxy(
                ManagementFactory.getPlatformMBeanServer(),
                new ObjectName("dev.detent:type=Administration,name=BANK"),
                AdministrationMXBean.class);
        String user = login.user();
        String password = login.password();
        if (!hasJmxOperation(operation)) {
            return bean.mqsc(user, password, scene.fill(operation.texts.get(Door.MQSC)));
        }
        AdminCommand command = operation.command(scene);
        String subject = command.subject().name();
        String name = command.name();
        switch (command.verb()) {
            case DISPLAY -> {
                return bean.display(user, password, subject, name, "").getRows();
            }
            case DEFINE -> bean.define(user, password, subject, name, operation.attributes(scene));
            case ALTER -> bean.alter(user, password, subject, name, operation.attributes(scene));
            case DELETE -> bean.delete(user, password, subject, name, operation.attributes(scene));
            case CLEAR -> bean.clear(user, password, name);
            case MOVE -> bean.move(user, password, name, command.attributes().get("TOQLOCAL"), "", false);
            case REDRIVE -> bean.redrive(user, password, name, "");
            case RESUME -> bean.resume(user, password);
            case REINSTATE -> bean.reinstate(user, password);
            case RESET -> bean.resetStatistics(user, password, name, "");
            case STOP -> bean.stopConnection(user, password, name);
            default -> bean.resolve(user, password, name, command.verb().name());
        }
        return "";
    }

    private Answer http(Operation operation, Scene scene, Login login) throws IOException, InterruptedException {
        String text = operation.texts.containsKey(Door.HTTP)
                ? scene.fill(operation.texts.get(Door.HTTP))
                : asPost(operation.command(scene));
        String[] parts = text.replace('\'', '"').split(" ", 3);
        HttpRequest.Builder request = HttpRequest.newBuilder(
                URI.create(bank.server.access().httpUrl() + (parts[1].startsWith("/") ? "" : "/api/v1/") + parts[1]));
        if (parts[0].equals("POST")) {
            request.header("Content-Type", "application/json").POST(HttpRequest.BodyPublishers.ofString(parts[2]));
        }
        if (!login.user().isEmpty()) {
            request.header(
                    "Authorization",
                    "Basic "
                            + Base64.getEncoder()
                                    .encodeToString((login.user() + ":" + login.password()).getBytes(UTF_8)));
        }
        HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        boolean denied = response.statusCode() == (login.user().isEmpty() ? 401 : 403)
                || (parts[1].equals("mqsc") && response.body().contains("AMQ8135E"));
        return Answer.of(response.statusCode() / 100 == 2, denied, response.body());
    }

    private static String asPost(AdminCommand command) {
        return "POST commands {'verb':'%s','subject':'%s','name':'%s','attributes':{%s}}"
                .formatted(
                        command.verb(),
                        command.subject(),
                        command.name(),
                        command.attributes().entrySet().stream()
                                .map(each -> "'" + each.getKey() + "':'" + each.getValue() + "'")
                                .collect(joining(",")));
    }

    /** Nobody has no token to give, and guesses one. */
    private Answer commandLine(Operation operation, Scene scene, Login login) throws Exception {
        List<String> words = new ArrayList<>(
                List.of(scene.fill(operation.texts.get(Door.COMMAND_LINE)).split(" ")));
        words.addAll(List.of("--url", bank.factory.getUrl()));
        if (!login.user().isEmpty()) {
            words.addAll(List.of("--user", login.user()));
        }
        ProcessBuilder command = Run.launcher(folder, words.toArray(String[]::new));
        command.environment().put("DETENT_PASSWORD", Bank.PASSWORD);
        try (Run run = new Run(command, folder)
                .input(words.get(0).equals("mqsc") ? scene.fill(operation.texts.get(Door.MQSC)) : "")) {
            boolean done = run.exitCode() == 0;
            String text = run.out() + run.err();
            return Answer.of(
                    done, !done && text.matches("(?s).*(lacks the right|needs a login|password is wrong).*"), text);
        }
    }
}
