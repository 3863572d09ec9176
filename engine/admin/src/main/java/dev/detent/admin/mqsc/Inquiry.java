package dev.detent.admin.mqsc;

import static java.util.stream.Collectors.groupingBy;

import dev.detent.admin.DateColumns;
import dev.detent.admin.mqsc.syntax.Parameter;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.Form;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** What a {@code DISPLAY} asks the engine, as its name and options say, and the rows in MQSC's terms. */
final class Inquiry {
    private static final DateTimeFormatter TIME_OF_DAY = DateTimeFormatter.ofPattern("HH.mm.ssxxx", Locale.ROOT);

    private final Arguments given;
    private final List<AdminCommand> commands = new ArrayList<>();
    private View view;
    private Consumer<Map<String, String>> renaming = row -> {};
    private Predicate<Map<String, String>> filter = row -> true;

    Inquiry(Arguments given) {
        this.given = given;
        this.view = View.of(given.noun);
        commands.add(AdminCommand.display(given.noun.subject, given.name()));
        switch (given.noun) {
            case QUEUE, QLOCAL, QALIAS, QMODEL, QREMOTE -> queues();
            case CHANNEL, CHSTATUS -> channels();
            case TOPIC -> topics();
            case SUB, SBSTATUS -> subscriptions();
            case QMGR, QMSTATUS -> renaming = Inquiry::renameEngine;
            case QSTATUS -> queueStatus();
            case TPSTATUS -> topicStatus();
            case CONN -> connections();
            case INDOUBT -> branches();
            case AUTHREC, ENTAUTH -> commands.set(0, Authorities.inquiry(given));
            default -> {}
        }
    }

    View view() {
        return view;
    }

    List<AdminCommand> commands() {
        return commands;
    }

    List<Map<String, String>> rows(List<AdminResult> results) {
        List<Map<String, String>> rows = new ArrayList<>();
        for (Map<String, String> raw : results.size() == 1 ? results.get(0).rows() : withHandles(results)) {
            Map<String, String> row = DateColumns.split(raw, ZoneId.systemDefault(), TIME_OF_DAY);
            renaming.accept(row);
            if (filter.test(row)) {
                rows.add(row);
            }
        }
        return rows;
    }

    private void queues() {
        String type = given.takeChoice("TYPE", "ALL", "QLOCAL", "QALIAS", "QMODEL", "QREMOTE", "QCLUSTER");
        keepOnly("TYPE", type);
    }

    private void channels() {
        for (String synonym : List.of("CHLTYPE", "TYPE")) {
            keepOnly("CHLTYPE", given.takeChoice(synonym, "ALL", "SDR", "RCVR"));
        }
    }

    private void topics() {
        renaming = row -> row.put("TYPE", "LOCAL");
        keepOnly("TYPE", given.takeChoice("TYPE", "ALL", "LOCAL", "CLUSTER"));
    }

    private void subscriptions() {
        Parameter client = given.takeValued(Attribute.CLIENTID.name());
        if (client != null) {
            String id = client.text().isBlank() ? "" : client.text();
            commands.set(0, commands.get(0).with(Attribute.CLIENTID.name(), id));
            filter = row -> id.equals(row.get(Attribute.CLIENTID.name()));
        }
        keepOnly("DURABLE", given.takeChoice("DURABLE", "ALL", Form.YES, Form.NO));
        renaming = row -> rename(row, "TOPIC", "TOPICSTR");
    }

    private void queueStatus() {
        String type = given.takeChoice("TYPE", "QUEUE", "HANDLE");
        renaming = row -> row.put("TYPE", type);
        if (type.equals("HANDLE")) {
            view = View.QUEUE_HANDLES;
            commands.set(0, AdminCommand.display(Subject.QUEUE_HANDLE, given.name()));
        }
    }

    private void topicStatus() {
        String type = given.takeChoice("TYPE", "TOPIC", "SUB", "PUB");
        if (type.equals("PUB")) {
            given.refuse("TYPE(PUB)", "Publishers are not tracked. DISPLAY CONN(*) lists the clients.");
        } else if (type.equals("SUB")) {
            view = View.TOPIC_SUBSCRIPTIONS;
            commands.set(
                    0,
                    AdminCommand.display(Subject.SUBSCRIPTION_STATUS, "*")
                            .with(Attribute.TOPICSTR.name(), given.name()));
            renaming = row -> rename(row, "TOPIC", "TOPICSTR");
        }
    }

    private void connections() {
        String type = given.takeChoice("TYPE", "CONN", "HANDLE", "ALL", "*");
        renaming = row -> row.put("TYPE", type.equals("ALL") ? "*" : type);
        if (!type.equals("CONN")) {
            view = View.CONNECTION_HANDLES;
            commands.add(AdminCommand.display(Subject.QUEUE_HANDLE, "*"));
            filter = row -> !type.equals("HANDLE") || row.containsKey("OBJNAME");
        }
    }

    private void branches() {
        commands.set(0, AdminCommand.display(Subject.BRANCH, given.name().toLowerCase(Locale.ROOT)));
        filter = row -> {
            String state = row.getOrDefault("STATE", "");
            return state.equals("PREPARED") || state.startsWith("HEURISTIC");
        };
    }

    private void keepOnly(String key, String value) {
        if (!value.equals("ALL")) {
            filter = filter.and(row -> value.equals(row.get(key)));
        }
    }

    /** A row for each consumer of each connection, and one for a connection that has none. */
    private static List<Map<String, String>> withHandles(List<AdminResult> results) {
        Map<String, List<Map<String, String>>> handles =
                results.get(1).rows().stream().collect(groupingBy(row -> row.getOrDefault("CONN", "")));
        List<Map<String, String>> rows = new ArrayList<>();
        for (Map<String, String> connection : results.get(0).rows()) {
            List<Map<String, String>> own = handles.getOrDefault(connection.get("CONN"), List.of());
            if (own.isEmpty()) {
                rows.add(connection);
            }
            for (Map<String, String> handle : own) {
                Map<String, String> row = new HashMap<>(connection);
                row.putAll(handle);
                rename(row, "QUEUE", "OBJNAME");
                row.put("OBJTYPE", "QUEUE");
                rows.add(row);
            }
        }
        return rows;
    }

    private static void renameEngine(Map<String, String> row) {
        rename(row, "NAME", "QMNAME");
        rename(row, "CONNECTIONS", "CONNS");
        String quiesce = row.getOrDefault("QUIESCE", Form.NO);
        String unheld = quiesce.equals(Form.NO) ? "RUNNING" : quiesce;
        row.put("STATUS", Form.YES.equals(row.get("HELD")) ? "HELD" : unheld);
    }

    private static void rename(Map<String, String> row, String from, String to) {
        String value = row.remove(from);
        if (value != null) {
            row.put(to, value);
        }
    }
}
