package dev.detent.admin.pcf;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.admin.DateColumns;
import dev.detent.admin.Rows;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.Schema;
import dev.detent.wire.mq.PcfWriter;
import java.io.IOException;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The commands whose replies show objects. */
record Inquiries(Administrator engine, ZoneId zone, Parameters parameters, Replies replies) {
    private static final int ALL = 1009;
    private static final int LAST_SELECTOR = 4000;
    private static final int OPEN_TYPE = 1023;
    private static final int OPEN_FOR_ANYTHING = 1;
    private static final int OPEN_FOR_INPUT = 2;
    private static final int CLUSTER_INFO = 1083;
    private static final int STATUS_TYPE = 1103;
    private static final int OF_HANDLES = 1104;
    private static final int OF_QUEUE = 1105;
    private static final int QUEUE_TYPES = 1261;
    private static final DateTimeFormatter TIME_OF_DAY = DateTimeFormatter.ofPattern("HH.mm.ss");

    void objects(Kind kind) throws IOException {
        String name = kind.subject == Subject.ENGINE ? "*" : parameters.takeText(kind.nameId);
        show(kind, Verb.DISPLAY, takeSubject(kind), name);
        finish(name);
    }

    void status() throws IOException {
        String name = parameters.takeText(Kind.STATUS.nameId);
        int type = Objects.requireNonNullElse(parameters.takeNumber(STATUS_TYPE), OF_QUEUE);
        int openType = Objects.requireNonNullElse(parameters.takeNumber(OPEN_TYPE), OPEN_FOR_ANYTHING);
        if (type != OF_QUEUE && type != OF_HANDLES) {
            throw Failure.ofParameter(Reason.PARM_VALUE_ERROR, STATUS_TYPE, "it must be 1104 or 1105");
        }
        if (openType != OPEN_FOR_ANYTHING && openType != OPEN_FOR_INPUT) {
            throw Failure.ofParameter(Reason.PARM_VALUE_ERROR, OPEN_TYPE, "only consumers have handles");
        }
        Kind kind = type == OF_QUEUE ? Kind.STATUS : Kind.HANDLE;
        show(kind, Verb.DISPLAY, kind.subject, name);
        if (kind == Kind.HANDLE && replies.isEmpty() && isQueue(name)) {
            throw new Failure(Reason.Q_STATUS_NOT_FOUND, "No consumer of " + name + " matches");
        }
        finish(name);
    }

    void resetStatistics() throws IOException {
        String name = parameters.takeText(Kind.RESET.nameId);
        // A filter would hide statistics that are reset all the same.
        parameters.requireNoMore();
        show(Kind.RESET, Verb.RESET, Kind.RESET.subject, name);
        finish(name);
    }

    void names(Kind kind) throws IOException {
        String name = parameters.takeText(kind.nameId);
        Subject subject = takeSubject(kind);
        parameters.requireNoMore();
        NameList list = new NameList(kind);
        if (subject != null) {
            Rows.forEach(engine, AdminCommand.display(subject, name), list::add);
        }
        replies.add(list::write);
        finish(name);
    }

    /** The first part of a listing is enough to tell. */
    private boolean isQueue(String name) throws IOException {
        AdminCommand command = AdminCommand.display(Subject.QUEUE, name);
        return !engine.exchange(List.of(command)).get(0).rowsOrThrow().isEmpty();
    }

    private @Nullable Subject takeSubject(Kind kind) {
        // It asks for the objects of other cluster members too, and there are none.
        parameters.takeNumber(CLUSTER_INFO);
        return kind == Kind.QUEUE ? QueueType.toInquire(parameters.takeNumber(QueueType.ID)) : kind.subject;
    }

    private void show(Kind kind, Verb verb, @Nullable Subject subject, String name) throws IOException {
        List<Field> fields = takeSelection(kind);
        Parameter filter = parameters.takeFilter();
        Predicate<Map<String, String>> wanted = filter == null ? row -> true : Filter.of(kind, filter);
        parameters.requireNoMore();
        if (subject == null) {
            return;
        }
        Rows.forEach(engine, new AdminCommand(verb, subject, name, Map.of()), stored -> {
            Map<String, String> row = asMqShows(stored);
            if (wanted.test(row)) {
                replies.add(reply -> write(fields, row, reply));
            }
        });
    }

    /** Attributes that Detent lacks are left out, as MQ leaves out those of another type of queue. */
    private List<Field> takeSelection(Kind kind) {
        Set<Integer> selectors = new HashSet<>();
        for (int selector : parameters.takeNumbers(kind.selectorsId)) {
            if (selector < 1 || selector > LAST_SELECTOR) {
                throw Failure.ofSelector(Reason.SELECTOR_ERROR, selector, "no attribute has this number");
            }
            if (!selectors.add(selector)) {
                throw Failure.ofSelector(Reason.CFIL_DUPLICATE_VALUE, selector, "it is given twice");
            }
        }
        boolean all = selectors.isEmpty() || selectors.contains(ALL);
        selectors.addAll(List.of(kind.nameId, QueueType.ID, STATUS_TYPE));
        return Fields.of(kind).stream()
                .filter(field -> all || selectors.contains(field.id()))
                .toList();
    }

    private Map<String, String> asMqShows(Map<String, String> stored) {
        Map<String, String> row = DateColumns.split(stored, zone, TIME_OF_DAY);
        long cap = Attribute.CAPEXPRY.numberIn(row, 0);
        row.put(Schema.CUSTOM, cap == 0 ? "" : "CAPEXPRY(" + cap + ")");
        return row;
    }

    private static void write(List<Field> fields, Map<String, String> row, PcfWriter reply) {
        for (Field field : fields) {
            String value = field.valueIn(row);
            if (value != null) {
                field.write(value, reply);
            }
        }
    }

    private void finish(String name) throws IOException {
        replies.finishListing("Nothing matches " + name);
    }

    /** Every name is padded to the longest, so that one decides the reply's size. */
    private static final class NameList {
        private final Kind kind;
        private final Field name;
        private final Field type = Fields.get(Kind.QUEUE, QueueType.ID);
        private final List<String> names = new ArrayList<>();
        private final List<String> types = new ArrayList<>();
        private int width;

        NameList(Kind kind) {
            this.kind = kind;
            this.name = Fields.get(kind, kind.nameId);
            this.width = name.length();
        }

        void add(Map<String, String> row) {
            String text = row.getOrDefault(name.key(), "");
            names.add(text);
            types.add(row.getOrDefault(type.key(), ""));
            width = Math.max(width, text.getBytes(UTF_8).length);
            Replies.requireRoom((long) width * names.size());
        }

        void write(PcfWriter reply) {
            reply.strings(kind.namesId, names, width);
            if (kind == Kind.QUEUE) {
                reply.integers(
                        QUEUE_TYPES, types.stream().mapToInt(type::number).toArray());
            }
        }
    }
}
